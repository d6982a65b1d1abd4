"""Installed outside the checkout, it still works. The libraries are borrowed from this environment."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT, run, served

PACKAGES = ("ingest", "migrations", "recommender", "staymatch", "webui")


def call(*command, **options):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as a git repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    for command in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m all"):
        call("git", *command.split(), cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, repository)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def cache(tmp_path_factory, sample_db):
    """A cache of the tests' own for the demo's database, which shares the models that are already downloaded."""
    from ingest.fitting.terms.pretrained import EMBEDDING_MODEL, SPACY_MODEL
    from recommender.language.base_model import BASE_MODEL

    models = {model.folder_variable: str(model.folder()) for model in (SPACY_MODEL, EMBEDDING_MODEL, BASE_MODEL)}
    return os.environ | models | {"XDG_CACHE_HOME": str(tmp_path_factory.mktemp("cache"))}


def test_the_wheel_holds_every_file(wheel):
    files = (path for name in PACKAGES for path in (ROOT / name).rglob("*") if path.is_file())
    names = {path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts}
    expected = {re.sub("^migrations", "recommender/migrations", name) for name in names}
    assert {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name} == expected


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_demo_runs_from_an_installed_copy(source, wheel, repository, cache, tmp_path):
    venv.create(tmp_path / "env", symlinks=True)
    libraries = next((tmp_path / "env").glob("lib/*/site-packages"))
    target = wheel if source == "wheel" else f"git+{repository.as_uri()}"
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", libraries, target)
    # A path added this way brings the libraries but not the editable install.
    Path(libraries, "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    command = [tmp_path / "env/bin/python", libraries / "bin/staymatch"]
    with served("demo", "--no-browser", command=command, cwd=tmp_path, env=cache) as address:
        pages = [
            urllib.request.urlopen(address + path).read().decode()
            for path in ("/", "/static/js/map.js", "/leaflet/leaflet.js")
        ]
    assert "invented" in pages[0]
    assert "drawMap" in pages[1]
    assert "Leaflet" in pages[2]
    assert list(tmp_path.glob("*.db")) == []


def test_the_readmes_commands_run(sample_copy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("STAYMATCH_DB", str(sample_copy))
    readme = (ROOT / "README.md").read_text()
    commands = [shlex.split(line, comments=True) for line in re.findall(r"^staymatch (.*)", readme, re.M)]
    # Serving and Kaggle have tests of their own.
    tried = [run(*command) for command in commands if command[0] not in ("serve", "demo") and "--kaggle" not in command]
    assert len(tried) >= 2
    assert all(tried)
    assert all(f"\n{target}:" in (ROOT / "Makefile").read_text() for target in re.findall(r"^make (\w+)", readme, re.M))
