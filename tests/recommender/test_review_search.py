import lzma
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import text

from recommender.storage import word_index
from recommender.storage.database import Database
from recommender.storage.settings import write_setting
from tests.postgres import new_database
from tests.recommender.test_review_count_migration import FIRST_RELEASE, upgraded
from tests.support import ROOT, refusal, review, reviews, run, run_json, write_csv
from webui.app import create_app

LEAKY = "Dirty, so ring +44 7700 900456 or ann.quill@example.org. Booking 5512003344, reference ZX81-QL, room 214"
SECRETS = ["7700", "900456", "+44 7700 900456", "quill", "example", "ann.quill@example.org", "5512003344", "zx81", "ql"]
FLOOD = "The trouser press was the finest that we have ever seen in any hotel"
ROWS = [
    review("Alder House", "A kettle in the café", "The lift didn t work", date="2024-01-01"),
    review("Alder House", "Great bed", "No kettles", date="2024-03-01", tags="Couple"),
    review("Birch Lodge", "Olé 😀 a KETTLE and a CAFE", date="2024-02-01"),
    review("Birch Lodge", text=LEAKY),
    review("Birch Lodge", text="房间很干净，但是隔音不好。東京から京都へ"),
    review("Birch Lodge", text="Near the park and not loud, or so. " + "x" * 3_000),
    *reviews(3, "Birch Lodge", FLOOD),
    review("Cedar Inn", "A kettle", city="Paris"),
]


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def searched_db(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("searched")
    db = folder / "words.db" if request.param == "sqlite" else new_database(request.getfixturevalue("postgres_server"))
    run("ingest", write_csv(folder / "words.csv", ROWS), "--db", db)
    return db


@pytest.fixture(scope="module")
def client(searched_db):
    return site(searched_db)


def site(db):
    return create_app(Database(db), None).test_client()


def in_city(client, words, city="London", **more):
    return client.get("/api/v1/reviews", query_string={"city": city, "q": words} | more).json


def hits(answer):
    parts = [part for found in answer["reviews"] for part in found["parts"]]
    return [part["text"][hit["start"] : hit["end"]] for part in parts for hit in part["hits"]]


def indexed(db, word):
    """The ids in the index itself, where a join to the reviews would hide those left behind."""
    sqlite = "SELECT rowid & 0xffffffff FROM review_words(:word)"
    postgres = "SELECT review_id FROM review_words WHERE words @@ CAST(:word AS tsquery)"
    database = Database(db)
    with database.reading() as connection:
        return sorted(connection.scalars(text(sqlite if database.path else postgres), {"word": word}))


@pytest.mark.parametrize(
    ("words", "total", "marked"),
    [
        ("kettle", 3, ["kettles", "KETTLE", "kettle"]),
        ("Café kettle", 2, ["KETTLE", "CAFE", "kettle", "café"]),
        ("didn't kettle", 1, ["kettle", "didn t"]),
        ("隔音", 1, ["隔音"]),
        ("净", 1, ["净"]),
        ("東京都", 0, []),
        ("trouser", 1, ["trouser"]),
        ("room 214", 1, ["room 214"]),
        ("kettle OR trouser", 0, []),
        ("NEAR AND NOT OR", 1, ["Near", "and not", "or"]),
        ('"bed* -(great:^!\\\0', 1, ["Great bed"]),
        ("kett*", 0, []),
        ("'; --", 0, []),
        ("ﷺ" * 200, 0, []),
    ],
)
def test_a_citys_reviews_are_found_newest_first_with_their_hits(client, words, total, marked):
    answer = in_city(client, words)
    assert (answer["total"], len(answer["reviews"]), hits(answer)) == (total, total, marked)


def test_each_hotels_count_is_the_list_behind_it(client):
    answer = in_city(client, "kettle", limit=1, offset=1)
    assert [(found["hotel"], found["date"]) for found in answer["reviews"]] == [("Birch Lodge", "2024-02-01")]
    assert [(hotel["name"], hotel["found"]) for hotel in answer["hotels"]] == [("Alder House", 2), ("Birch Lodge", 1)]
    links = re.findall(r'href="(/hotels/\d\?q=kettle)#reviews"', client.get("/reviews?city=London&q=kettle").text)
    assert [client.get(link).text.count('<mark class="hit">') for link in links] == [2, 1]
    assert client.get("/reviews?q=kettle&page=2").location == "/reviews?q=kettle"


def test_words_narrow_a_hotels_other_filters(client):
    def found(query):
        answer = client.get(f"/api/v1/hotels/1/reviews?{query}").json
        return answer["total"], hits(answer)

    assert found("q=kettle") == (2, ["kettles", "kettle"])
    assert found("q=kettle&traveller=couple") == found("q=kettle&aspect=bed") == (1, ["kettles"])
    assert (found("q=+"), found("q=!")) == ((2, []), (0, []))
    assert '<mark class="hit">bed</mark></mark>' in client.get("/hotels/1?q=bed&aspect=bed").text


def test_no_part_of_a_contact_detail_is_found(client):
    assert [secret for secret in SECRETS if in_city(client, secret)["total"]] == []
    assert hits(in_city(client, "dirty booking")) == ["Dirty", "Booking"]


def test_the_command_searches_a_city_or_a_hotel(searched_db, client):
    assert run_json("reviews", "kettle", "--city", "London", "--db", searched_db) == in_city(client, "kettle")
    assert "in 3 reviews, at 2 hotels" in run("reviews", "kettle", "--city", "London", "--db", searched_db)
    printed = run("reviews", "lift", "didn't", "--hotel", "aldre house", "--db", searched_db)
    assert "Alder House, London (id 1): the words are in 1 of 2 reviews" in printed
    assert "Disliked: The [lift didn't] work" in printed
    assert "either --city" in refusal("reviews", "kettle", "--db", searched_db)


def test_the_index_follows_refreshes_merges_and_removals(any_db, add):
    kept, flood = review(liked="A kettle", title=""), reviews(2, "Birch Lodge", FLOOD, title="")
    add(any_db, [kept, *reviews(4, "Alder House", "Nice", title=""), flood[0]])
    add(any_db, [kept | {"title": "Splendid"}, flood[1] | {"date": "2024-07-15"}])
    client = site(any_db)
    assert (indexed(any_db, "splendid"), indexed(any_db, "kettle"), indexed(any_db, "trouser")) == ([1], [1], [6, 7])
    assert [found["id"] for found in in_city(client, "trouser")["reviews"]] == [6]

    run("remove", "--source", "reviews-1.csv", "--db", any_db)
    assert [found["id"] for found in in_city(client, "trouser")["reviews"]] == [7]
    run("remove", "--hotel", "Birch Lodge", "--db", any_db)
    add(any_db, [review(liked="A hammock")])  # it takes a removed review's id
    assert [indexed(any_db, word) for word in ("nice", "trouser", "hammock", "splendid")] == [[], [], [2], [1]]


def test_an_older_database_is_indexed_without_its_contact_details(any_db):
    stored = f"INSERT INTO reviews (id, hotel_id, fingerprint, month, text) VALUES (1, 1, 1, 0, '{LEAKY}')"
    upgraded(any_db, (*FIRST_RELEASE, stored))
    assert [indexed(any_db, word) for word in ("dirty", "quill", "7700", "5512003344")] == [[1], [], [], []]


def test_a_released_database_is_searched_and_an_index_of_another_recipe_is_built_anew(db):
    db.write_bytes(lzma.decompress((ROOT / "tests" / "released" / "0.1.0.db.xz").read_bytes()))
    assert set(map(str.lower, hits(in_city(site(db), "bike")))) <= {"bike", "bikes"}
    assert indexed(db, "bike")
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript("UPDATE reviews SET title = NULL, liked = 'Hammock', disliked = NULL, text = NULL")
    with Database(db).writing() as connection:
        write_setting(connection, word_index.RECIPE_SETTING, "0")
    run("locate", "id:1", "--at", "51.5,0", "--db", db)
    assert (len(indexed(db, "hammock")), indexed(db, "bike")) == (221, [])
