import pytest

from recommender.storage.database import Database
from tests.support import review, reviews, run, write_csv
from webui.app import create_app

HOSTILE = '<img src=x onerror="alert(1)"></script>\'{{7*7}}'


@pytest.fixture(scope="session")
def site_db(sample_file, sample_db, tmp_path_factory):
    """The sample, with Vienna added: two hotels on one spot, and markup where text should be."""
    db = tmp_path_factory.mktemp("site") / "site.db"
    db.write_bytes(sample_db.read_bytes())
    spot = {"city": "Vienna", "lat": 48.2, "lng": 16.37}
    rows = reviews(6, HOSTILE, f"Great bed {HOSTILE}", tags=f"Couple, Room {HOSTILE}", **spot)
    rows += [review("Twin " + "Donaudampfschifffahrt" * 4, "Nice staff", **spot)]
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


@pytest.fixture
def client(site_db):
    return create_app(Database(site_db), None).test_client()
