"""Listings and merges, from files to the commands, the API and the pages."""

import pytest

from ingest.hotels.facilities import needs_in_facilities
from ingest.scoring.needs import Witness, need_status
from recommender.domain.needs import Need
from recommender.storage.database import Database
from tests.support import exported, ranked, refusal, review, reviews, run, run_json, write_csv
from webui.app import create_app

FACILITIES = {
    "Outdoor pool": {"pool": "has"},
    "Piscine": {"pool": "has"},
    "健身房": {"gym": "has"},
    "No smoking": {"smoke-free": "has"},
    "Pets not allowed": {"pets": "lacks"},
    "Kein Aufzug": {"lift": "lacks"},
    "Pool table": {},
    "Garden view": {},
    "Smoking allowed": {},
    "Upper floors accessible by stairs only": {},
    "No parking": {},
}


def test_facilities_are_read_in_any_language(starter):
    assert needs_in_facilities(FACILITIES, starter) == FACILITIES


@pytest.mark.parametrize(("missed", "status"), [(0, "has"), (1, "has"), (2, "unknown"), (4, "lacks")])
def test_guests_can_outweigh_a_listing(missed, status):
    assert need_status(Need("pool", "Pool"), [Witness(False, -1, 24_000, None)] * missed, 50, "has") == status


def test_a_listing_waits_for_reviews_and_is_a_witness_but_no_guest(any_db, add, tmp_path):
    listed = [
        {"name": name, "city": "London", "price": price, "currency": "GBP", "stars": 4, "facilities": facilities}
        for name, price, facilities in [("Alder House", 120, "Lift, No pets"), ("Unreviewed Inn", 90, "Lift, Pool")]
    ]
    assert "Kept 2 listed hotels for later" in run("ingest", write_csv(tmp_path / "prices.csv", listed), "--db", any_db)
    assert run_json("status", "--db", any_db)["listed_without_reviews"] == 2
    assert add(any_db, [*reviews(2, "Alder House", "Friendly staff"), review("Birch Lodge", "Nice bed")])["hotels"] == 2

    [alder] = run_json("recommend", "--city", "London", "--must", "lift", "--db", any_db)["results"]
    assert (alder["name"], alder["price"], alder["currency"], alder["stars"]) == ("Alder House", 120, "GBP", 4)
    assert [alder["needs"]["lift"][field] for field in ("status", "listed", "has")] == ["has", "has", 0]
    assert "listed among its facilities" in run("recommend", "--city", "London", "--must", "lift", "--db", any_db)
    needs = {row["need"]: (row["status"], row["listed"]) for row in exported("needs", any_db) if row["listed"]}
    assert needs == {"lift": ("has", "has"), "pets": ("lacks", "lacks")}
    page = create_app(Database(any_db), None).test_client().get(f"/hotels/{alder['id']}").text
    assert "Listed as not offered" in page

    run("remove", "--source", "prices.csv", "--db", any_db)
    assert ranked(any_db, "--city", "London", "--must", "lift") == []
    assert run_json("status", "--db", any_db)["priced"] == 0


def test_a_merge_keeps_both_ids_working_and_each_review_once(any_db, add):
    both = "We loved the quiet garden and the generous breakfast"
    add(any_db, [review("Alder House", both), review("Alder House", "Nice bed"), review("Birch Lodge", "Kind staff")])
    add(any_db, [review("Wren Alder House", both), review("Wren Alder House", "Great shower")])
    [near] = run_json("status", "--db", any_db)["near_matches"]
    assert (near["hotel"]["id"], near["other"]["id"]) == (1, 3)
    assert "id:3 Wren Alder House (London)" in run("status", "--db", any_db)
    assert "two different hotels" in refusal("merge", "id:1", "Alder House", "--db", any_db)

    merger = run_json("merge", "Alder House", "id:3", "--db", any_db)
    assert (merger["hotel_id"], merger["duplicates"], merger["hotels"], merger["reviews"]) == (1, 1, 2, 4)
    assert run_json("status", "--db", any_db)["near_matches"] == []
    assert "merged into id:1" in refusal("remove", "--hotel", "id:3", "--db", any_db)
    assert (
        add(any_db, [review("Wren Alder House", "Great shower"), review("Wren Alder House", "Nice view")])["added"] == 1
    )

    site = create_app(Database(any_db), None).test_client()
    hotel = site.get("/api/v1/hotels/3").json
    assert (hotel["id"], hotel["name"], hotel["reviews"]) == (1, "Alder House", 4)
    assert "Alder House" in site.get("/hotels/3", follow_redirects=True).text
    assert run_json("reviews", "shower", "--hotel", "id:3", "--db", any_db)["total"] == 1
