import shutil

import pytest

from recommender.directory.hotel_names import hotel_called
from recommender.domain.errors import UserError
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from tests.support import refusal, review, run, run_json, write_csv
from webui.app import create_app

HOTELS = [
    ("H tel Th r se", "Paris"),
    ("H tel Foug re", "Paris"),
    ("Hotel Regina", "Paris"),
    ("Hotel Regina", "Vienna"),
    ("Park Plaza Westminster Bridge", "London"),
    ("Park Plaza Victoria", "London"),
    ("The Paddington", "London"),
    ("1", "London"),
    ("King s Arms", "London"),
    ("citizenM Vienna", "Vienna"),
    ("citizenM Bankside", "London"),
    ("東京駅前ホテル", "London"),
    ("Eiffel Tower Inn", "Paris"),
]


@pytest.fixture(scope="module")
def named_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("names") / "names.db"
    rows = [review(name, "Nice", city=city) for name, city in HOTELS]
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


@pytest.fixture
def client(named_db):
    return create_app(Database(named_db), None).test_client()


@pytest.mark.parametrize(
    ("typed", "ids", "match"),
    [
        ("hôtel thérèse", [1], "exact"),
        ("THERESE", [1], "exact"),
        ("H tel Th r se", [1], "exact"),
        ("Hôtel Fougère", [2], "exact"),
        ("fougere", [2], "close"),
        ("regina", [3, 4], "exact"),
        ("regina, vienna", [4], "exact"),
        ("victoria plaza park", [6], "exact"),
        ("park pl", [6, 5], "partial"),
        ("west minster", [5], "partial"),
        ("plaza westminister", [5], "close"),
        ("pakr plaza victoria", [6], "close"),
        ("king's arms hotel", [9], "exact"),
        ("駅前", [12], "close"),
        ("london", [], None),
        ("xyzzy", [], None),
        ("%\0'\"", [], None),
        ("", [], None),
    ],
)
def test_a_name_is_found_however_it_is_typed(client, typed, ids, match):
    found = client.get("/api/v1/hotels", query_string={"q": typed}).json
    assert [(hotel["id"], hotel["match"]) for hotel in found["hotels"]] == [(number, match) for number in ids]
    assert found["total"] == len(ids)


@pytest.mark.parametrize(
    ("wanted", "number"), [("5", 5), ("id:1", 1), ("name:1", 8), ("westminister", 5), ("Regina Paris", 3)]
)
def test_a_command_takes_a_name_that_leaves_no_doubt(named_db, wanted, number):
    with snapshot(Database(named_db)) as data:
        assert hotel_called(data, wanted).id == number


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("1", "fits 2 hotels"),
        ("regina", r"id:3 \(Hotel Regina, Paris\); id:4 \(Hotel Regina, Vienna\)"),
        ("citizenm", "fits 2 hotels"),
        ("Park Plaza Victoria Vienna", "no hotel .* Did you mean id:6"),
        ("99", "no hotel '99'"),
        ("id:regina", "no hotel"),
        ("x" * 201, "200 characters"),
    ],
)
def test_it_asks_where_there_is_doubt(named_db, wanted, message):
    with snapshot(Database(named_db)) as data, pytest.raises(UserError, match=message):
        hotel_called(data, wanted)


def test_a_command_that_changes_data_only_suggests(named_db, db):
    shutil.copy(named_db, db)
    before = run_json("status", "--db", db)
    for command in (["remove", "--hotel", "Park Plaza Victorla"], ["locate", "victoria park plaza", "--at", "51,0"]):
        assert "Did you mean id:6 (Park Plaza Victoria, London)?" in refusal(*command, "--db", db)
    assert run_json("status", "--db", db) == before


def test_the_command_looks_one_up(named_db, client):
    assert "Hôtel Thérèse Paris" in " ".join(run("hotels", "hotel", "terese", "--db", named_db).split())
    assert "And 1 more" in run("hotels", "regina", "--limit", 1, "--db", named_db)
    found = run_json("hotels", "regina", "--city", "Wien", "--db", named_db)
    assert [hotel["id"] for hotel in found["hotels"]] == [4]
    assert found == client.get("/api/v1/hotels?q=regina&city=Vienna").json


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("hotel terese", "/hotels/1"),
        ("The Paddington", "/hotels/7"),
        ("Paddington", "/?near="),
        ("Vienna", "/?city=Vienna"),
        ("Regina", "/?near=50.450,"),  # the town
        ("Hotel Regina", "/hotels?q=Hotel+Regina"),
        ("Eifel Tower", "/?near=48.858,"),  # the sight, not the inn
        ("Vienn", "/?city=Vienna"),
        ("Viena", "/?city=Vienna"),
    ],
)
def test_the_where_box_leads_to_a_hotel_unless_a_place_is_meant(client, typed, address):
    assert client.get("/", query_string={"city": "London", "where": typed}).location.startswith(address)


def test_the_page_offers_each_namesake(client):
    page = client.get("/hotels?q=regina").text
    assert ["2 hotels have" in page, 'href="/hotels/3"' in page, 'href="/hotels/4"' in page] == [True] * 3
