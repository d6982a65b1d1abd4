"""Nothing that is served gives away a contact detail, whichever release read the reviews."""

import lzma
import sqlite3
from contextlib import closing

import pytest

from recommender.privacy.contacts import MASK
from recommender.storage.database import Database
from tests.support import ROOT, review, run, write_csv
from webui.app import create_app

SECRETS = ["7700", "900456", "quill", "example.org", "5512003344"]
TEXTS = [
    "The receptionist Ottavia Brambilla was very rude and did not help us at all.",
    "Rude staff.",
    "The room was dirty so ring +44 7700 900456 or ann.quill@example.org for photos. Awful bed, booking 5512003344",
    "Great breakfast ask bob.quill@example.org",
]
PATHS = ["/", "/?want=staff&want=breakfast&want=cleanliness&want=bed", "/hotels/1", "/api/v1/hotels/1",
         "/api/v1/hotels/1/reviews?limit=100", "/api/v1/aspects",
         "/api/v1/recommendations?city=London&want=staff&want=breakfast&want=cleanliness&want=bed"]  # fmt: skip


@pytest.fixture(scope="module")
def leaky_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("contacts") / "contacts.db"
    run("ingest", write_csv(db.with_suffix(".csv"), [review(text=text) for text in TEXTS]), "--db", db)
    return db


def site(db):
    return create_app(Database(db), None).test_client()


def change(db, script):
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(script)


def leaks(client):
    return [(path, secret) for path in PATHS for secret in SECRETS if secret in client.get(path).text]


def test_nothing_served_shows_one_and_the_spans_still_fit(leaky_db):
    assert leaks(site(leaky_db)) == []
    printed = run("recommend", "--city", "London", "--want", "breakfast", "--want", "cleanliness", "--db", leaky_db)
    assert "Great breakfast" in printed
    assert not any(secret in printed for secret in SECRETS)
    [[part]] = [found["parts"] for found in site(leaky_db).get("/api/v1/hotels/1/reviews?aspect=bed").json["reviews"]]
    assert len(part["text"]) == len(TEXTS[2])
    assert [part["text"][span["start"] :][:9] for span in part["opinions"]] == ["Awful bed"]


def test_a_quote_that_names_a_person_gives_way_to_the_next(leaky_db):
    assert (
        site(leaky_db).get("/api/v1/hotels/1").json["aspects"]["staff"]["quotes"]["complaint"]["text"] == "Rude staff"
    )


def test_an_opinion_anchored_in_one_cannot_be_searched_for(leaky_db, db):
    db.write_bytes(leaky_db.read_bytes())
    change(
        db,
        """UPDATE opinions SET term = 'quill', span_end = 29 WHERE aspect = 'breakfast';
           UPDATE opinions SET term = 'awful' WHERE aspect = 'bed'""",
    )
    queries = ["term=quill", "thing=quill", "term=5512003344", "term=ann.quill@example.org", "term=awful"]
    assert [site(db).get(f"/api/v1/hotels/1/reviews?{query}").json["total"] for query in queries] == [0, 0, 0, 0, 1]


def test_a_first_release_quote_cut_from_the_middle_of_an_address_is_masked(db):
    db.write_bytes(lzma.decompress((ROOT / "tests" / "released" / "0.1.0.db.xz").read_bytes()))
    change(
        db,
        f"""UPDATE reviews SET liked = '{TEXTS[3]}' WHERE hotel_id = 1;
            UPDATE opinions SET part = 1, span_start = 0, span_end = 29 WHERE hotel_id = 1;
            UPDATE quotes SET text = '{TEXTS[3][:29]}' WHERE hotel_id = 1""",
    )
    assert leaks(site(db)) == []
    aspects = site(db).get("/api/v1/hotels/1").json["aspects"].values()
    shown = {quote["text"] for entry in aspects for quote in entry["quotes"].values() if quote}
    assert shown == {"Great breakfast ask " + MASK * len("bob.quill")}
