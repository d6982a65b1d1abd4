"""The hub is mocked on loopback, and the library that talks to it is the real one."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler

import pytest
from huggingface_hub import constants

from recommender.domain.errors import UserError
from recommender.language.hub import HubModel
from tests.loopback import serving

FILES = {"config.json": b"{}", "pooling/config.json": b'{"mean": true}', "weights.bin": b"weights" * 100}
MODEL = HubModel("tests/tiny", "a1" * 20, tuple(FILES), "STAYMATCH_TINY_MODEL")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        file = self.path.partition(f"/resolve/{MODEL.revision}/")[2]
        listing = [{"type": "file", "path": name, "size": len(FILES[name]), "oid": name} for name in FILES]
        body = FILES[file] if file else json.dumps(listing).encode()
        self.server.asked.append((self.command, file))
        self.send_response(403 if file in self.server.refused else 200)
        self.send_header("X-Repo-Commit", MODEL.revision)
        self.send_header("ETag", hashlib.sha1(body).hexdigest())
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with serving(Hub) as server:
        server.asked, server.refused = [], set()
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        # Or the library would ask the mock for more, and keep its answer in the user's own cache.
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "ENDPOINT", server.address)
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        yield server


def contents(folder):
    return {name: (folder / name).read_bytes() for name in FILES}


def test_a_model_is_downloaded_once(hub):
    assert not MODEL.is_cached()
    assert hub.asked == []
    assert contents(MODEL.folder()) == FILES
    hub.asked.clear()
    assert MODEL.is_cached()
    assert contents(MODEL.folder()) == FILES
    assert hub.asked == []


def test_a_download_that_broke_off_is_explained_and_then_finished(hub):
    hub.refused = {"pooling/config.json"}
    with pytest.raises(UserError, match=r"Could not download tests/tiny.*set STAYMATCH_TINY_MODEL"):
        MODEL.folder()
    assert not MODEL.is_cached()
    hub.refused = set()
    assert contents(MODEL.folder()) == FILES


@pytest.mark.parametrize("harm", [lambda file: file.unlink(), lambda file: file.write_bytes(b"wei")])
def test_a_file_that_is_gone_or_cut_short_is_fetched_again(hub, harm):
    harm((MODEL.folder() / "weights.bin").resolve())
    hub.asked.clear()
    assert not MODEL.is_cached()
    assert contents(MODEL.folder()) == FILES
    assert [file for method, file in hub.asked if method == "GET"] == ["weights.bin"]


def test_an_operators_folder_is_checked_and_the_hub_left_alone(hub, tmp_path, monkeypatch):
    own = tmp_path / "own"
    monkeypatch.setenv(MODEL.folder_variable, str(own))
    with pytest.raises(UserError, match=r"STAYMATCH_TINY_MODEL names .*own, which is not a folder"):
        MODEL.folder()
    (own / "pooling").mkdir(parents=True)
    for name in ("config.json", "pooling/config.json"):
        (own / name).write_bytes(FILES[name])
    assert not MODEL.is_cached()
    with pytest.raises(UserError, match=r"lacks weights\.bin"):
        MODEL.folder()
    (own / "weights.bin").touch()
    assert MODEL.is_cached()
    assert MODEL.folder() == own
    assert hub.asked == []
