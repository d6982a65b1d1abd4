import itertools
import shutil

import pytest
from hypothesis import settings

from ingest.reading.models import starter_models
from ingest.sources.sample.generator import write_sample
from recommender.domain.catalogue import load_catalogue
from tests.postgres import new_database, running_server
from tests.support import run_json, write_csv

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in ("STAYMATCH_DB", "STAYMATCH_CATALOGUE", "STAYMATCH_TILES"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def starter():
    return starter_models(load_catalogue())


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.csv"
    write_sample(path)
    return path


@pytest.fixture(scope="session")
def sample_db(sample_file):
    """The built-in sample, through the whole pipeline with the real models. Do not write to it."""
    db = sample_file.with_name("sample.db")
    run_json("ingest", sample_file, "--db", db)
    return db


@pytest.fixture
def sample_copy(sample_db, tmp_path):
    return shutil.copy(sample_db, tmp_path / "copy.db")


@pytest.fixture(scope="session")
def postgres_server():
    with running_server() as url:
        yield url


@pytest.fixture
def db(tmp_path):
    return tmp_path / "test.db"


@pytest.fixture(params=["sqlite", "postgresql"])
def any_db(request, db):
    """An empty database of each kind."""
    return db if request.param == "sqlite" else new_database(request.getfixturevalue("postgres_server"))


@pytest.fixture
def add(tmp_path):
    """Ingests rows as a new file, and gives the summary."""
    numbers = itertools.count(1)

    def add(db, rows, *options):
        return run_json("ingest", write_csv(tmp_path / f"reviews-{next(numbers)}.csv", rows), "--db", db, *options)

    return add
