"""conda-forge is mocked on loopback."""

import hashlib
import io
import json
import tarfile
import threading
from http.server import BaseHTTPRequestHandler

import pytest

from ingest.fitting.terms.spacy_model import SpacyModel
from recommender.domain.errors import UserError
from tests.loopback import serving

PACKAGE_FILE = "spacy-model-en_tiny-3.8.0-0.tar.bz2"


def package():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        archive.addfile(tarfile.TarInfo("site-packages/en_tiny/en_tiny-3.8.0/config.cfg"))
    return packed.getvalue()


def served_files():
    record = {"name": "spacy-model-en_tiny", "version": "3.8.0", "build": "0", "build_number": 0, "subdir": "noarch"}
    record["sha256"] = hashlib.sha256(package()).hexdigest()
    return {PACKAGE_FILE: package(), "repodata.json": json.dumps({"packages": {PACKAGE_FILE: record}}).encode()}


class Channel(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = served_files().get(self.path.rpartition("/")[2], b"")
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        if self.path.endswith(self.server.stalls_on) and self.server.stalls:
            self.server.stalls -= 1
            self.wfile.write(body[:20])
            self.server.closing.wait()
        else:
            self.wfile.write(body)


@pytest.fixture
def channel(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    with serving(Channel) as server:
        server.stalls, server.stalls_on, server.closing = 0, PACKAGE_FILE, threading.Event()
        yield server
        server.closing.set()


@pytest.fixture
def model(channel):
    return SpacyModel("en_tiny", "3.8", "STAYMATCH_TINY_MODEL", f"{channel.address}/channel", timeouts=(1, 2, 3))


@pytest.mark.parametrize("file", [PACKAGE_FILE, "repodata.json"])
def test_a_stalled_download_is_tried_again(channel, model, file):
    channel.stalls, channel.stalls_on = 1, file
    assert model.folder().name == "en_tiny-3.8.0"
    assert channel.stalls == 0
    assert model.is_cached()


def test_a_download_that_always_stalls_ends_with_a_message(channel, model):
    channel.stalls = 100
    with pytest.raises(UserError, match=r"in 3 attempts.*set STAYMATCH_TINY_MODEL"):
        model.folder()
    assert not model.is_cached()


def test_a_cache_that_lost_its_model_is_filled_again(model):
    (model.folder() / "config.cfg").unlink()
    assert not model.is_cached()
    assert (model.folder() / "config.cfg").exists()


@pytest.mark.parametrize(("name", "fault"), [("mistyped", "is not a folder"), (".", "holds no spaCy model")])
def test_a_wrong_folder_is_named(model, tmp_path, monkeypatch, name, fault):
    monkeypatch.setenv(model.folder_variable, str(tmp_path / name))
    with pytest.raises(UserError, match=f"STAYMATCH_TINY_MODEL names .* which {fault}"):
        model.folder()
