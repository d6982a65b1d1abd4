"""A database that the first release wrote opens whole. Only what users see is checked, so any schema can pass."""

import csv
import lzma

import pytest

from recommender.storage.database import Database
from tests.support import ROOT, exported, ranked, refusal, review, run, run_json
from webui.app import create_app

RELEASED = ROOT / "tests" / "released"
CORRECTED_HOTEL = "Marlow Court"


def rows_of(name):
    with (RELEASED / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def assert_holds(db, what, ids):
    """Every row that the release exported is there unchanged. Columns and rows may have been added."""
    then = rows_of(f"exported-{what}.csv")
    now = {tuple(row[name] for name in ids): row for row in exported(what, db)}
    for row in then:
        found = now[tuple(row[name] for name in ids)]
        assert {column: found[column] for column in row} == row


def assert_catalogue_applies(db):
    aspects = {aspect["id"]: aspect for aspect in run_json("aspects", "--db", db)["aspects"]}
    assert (aspects["cycling"]["label"], aspects["wellness"]["label"]) == ("Cycling", "Leisure club")
    assert {"bicycle", "bike"} <= set(aspects["cycling"]["terms"])
    assert not {"space", "parking"} & set(aspects)
    assert ranked(db, "--city", "London", "--want", "space") == ranked(db, "--city", "London", "--want", "room")
    assert "parking" in refusal("recommend", "--city", "London", "--want", "parking", "--db", db)
    for seed_cue_or_hint in ("The bike was excellent", "Very cycle-friendly", "We pedalled everywhere happily"):
        assert '"aspect": "cycling"' in run("analyze", "--db", db, stdin=seed_cue_or_hint)


@pytest.fixture
def released(db):
    db.write_bytes(lzma.decompress((RELEASED / "0.1.0.db.xz").read_bytes()))
    return db


def test_every_review_id_score_and_setting_is_there(released):
    assert_holds(released, "reviews", ids=["review_id"])
    assert_holds(released, "scores", ids=["hotel_id", "aspect"])
    assert_catalogue_applies(released)
    status = run_json("status", "--db", released)
    assert (status["hotels"], status["reviews"], status["is_sample"]) == (6, 221, False)
    assert {source["id"]: source["name"] for source in status["sources"]} == {1: "spring.csv", 2: "autumn.csv"}
    assert [past["action"] for past in status["runs"]][:3] == ["ingest", "ingest", f"move hotel {CORRECTED_HOTEL}"]
    assert status["classifier"]
    assert status["clustering"]


def test_the_site_serves_it(released):
    client = create_app(Database(released), None).test_client()
    for hotel_id, name in {row["hotel_id"]: row["hotel"] for row in rows_of("exported-reviews.csv")}.items():
        assert name in client.get(f"/hotels/{hotel_id}").text
        assert client.get(f"/api/v1/hotels/{hotel_id}").json["name"] == name
        assert client.get(f"/api/v1/hotels/{hotel_id}/reviews").json["reviews"]
    assert len(client.get("/api/v1/recommendations?city=London&want=cycling").json["results"]) == 3
    assert CORRECTED_HOTEL in client.get("/?city=London&want=cycling").text
    assert client.get("/api/v1/places?q=Louvre").json["places"]


@pytest.mark.parametrize("options", [[], ["--refit"]])
def test_it_takes_new_reviews_and_knows_its_old_ones(released, add, options):
    again = run_json("ingest", RELEASED / "spring.csv", RELEASED / "autumn.csv", "--db", released)
    assert (again["added"], again["duplicates"]) == (0, 224)

    # At its uncorrected position, which must not come back.
    new = review(CORRECTED_HOTEL, "A superb bike", address="2 Quill Street, London", lat=51.4952, lng=-0.1441)
    summary = add(released, [new], *options)
    assert (summary["added"], summary["hotels"], summary["reviews"]) == (1, 6, 222)
    assert_holds(released, "reviews", ids=["review_id"])
    assert_catalogue_applies(released)
    positions = {(row["lat"], row["lng"]) for row in exported("reviews", released) if row["hotel"] == CORRECTED_HOTEL}
    assert positions == {("51.5007", "-0.1246")}


def test_it_knows_which_file_held_each_review(released):
    run("remove", "--source", "spring.csv", "--db", released)
    assert run_json("status", "--db", released)["reviews"] == len(rows_of("autumn.csv"))
