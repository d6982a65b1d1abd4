import calendar
import html
import re
import subprocess
import sys

import pytest

from recommender.hotel.details import phrasebook
from recommender.storage.database import Database
from tests.support import ROOT, review, reviews, run, write_csv
from webui.app import create_app


def stays(hotel, *groups):
    """Guests who say the same in different words, so that none repeats another."""
    rows = [row for count, liked, disliked, tags in groups for row in reviews(count, hotel, liked, disliked, tags=tags)]
    days = (f"{day} in {month}" for month in calendar.month_name[1:] for day in calendar.day_name)
    return [row | {"liked": f"{row['liked']}. We came on a {day}."} for row, day in zip(rows, days, strict=False)]


@pytest.fixture(scope="module")
def town_db(tmp_path_factory):
    rows = stays(
        "Wharf",
        (20, "Lovely view of the river. Friendly staff", "The lift was very slow", "Couple"),
        (10, "Friendly staff", "The room was tiny", "Couple"),
        (6, "The bed was comfortable", "The pillows were awful", "Couple"),
        (14, "The kids loved the swimming pool. Great pool. Friendly staff", "", "Family with young children"),
    )
    rows.append(rows[0] | {"date": "2024-12-31"})  # a repeat, which no count may take in
    for count, name in enumerate(("Ash", "Beech", "Cedar", "Elm"), 20):
        rows += stays(name, (count, "Friendly staff. The room was spacious", "", "Couple"))
    rows += [review("Newcomer", "Wonderful breakfast", "Noisy room", score=10)]
    db = tmp_path_factory.mktemp("claims") / "claims.db"
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


@pytest.fixture
def town(town_db):
    return create_app(Database(town_db), None).test_client()


def profile(client, name):
    found = client.get("/api/v1/recommendations?city=London").json["results"]
    return client.get(f"/api/v1/hotels/{next(hotel['id'] for hotel in found if hotel['name'] == name)}").json


def listed(client, address):
    return int(re.search(r'id="review-count">\s*(\d+) review', client.get(html.unescape(address)).text)[1])


def test_a_summary_names_concrete_things_and_links_each(town):
    wharf = profile(town, "Wharf")
    parts = [part for part in wharf["summary"]["parts"] if part["filter"]]
    counts = {part["text"]: part["reviews"] for part in parts}
    assert (
        counts.items() >= {"the river views": 20, "the swimming pool": 14, "slow lifts": 20, "small rooms": 10}.items()
    )
    assert "complain of slow lifts (40 in 100 guests) and small rooms (20 in 100). Families" in wharf["summary"]["text"]
    for part in parts:
        found = town.get(f"/api/v1/hotels/{wharf['id']}/reviews", query_string=part["filter"]).json
        assert found["total"] == part["reviews"]


def test_one_review_makes_no_verdict(town):
    new = profile(town, "Newcomer")
    assert (new["strengths"], new["weak_point"], new["alternatives"]) == ([], None, [])
    assert {entry["standing"] for entry in [new["overall"], *new["aspects"].values()]} == {None}
    assert new["summary"]["text"].startswith("No pattern shows yet in its 1 review.")
    page = town.get(f"/compare?hotel={new['id']}&hotel={profile(town, 'Wharf')['id']}").text
    assert "Too little evidence to choose between Wharf and Newcomer." in page
    assert "about the same" not in page
    assert "too little said to compare" in page


def test_travellers_are_known_by_what_sets_them_apart(town):
    praised = {who["id"]: who["most_praised"] for who in profile(town, "Wharf")["travellers"]}
    assert (praised["young-family"], praised["couple"]) == ("wellness", None)  # too few others to compare couples with


def test_every_count_on_a_hotels_page_equals_the_list_that_it_links_to(town):
    wharf = profile(town, "Wharf")
    assert (wharf["aspects"]["bed"]["neutral"], wharf["aspects"]["bed"]["complaints"]) == (6, 0)
    assert listed(town, f"/hotels/{wharf['id']}?aspect=bed&polarity=negative") == 0
    page = town.get(f"/hotels/{wharf['id']}").text
    links = re.findall(r'href="([^"]+)#reviews">(\d+) (?:praised it|complained|neutral or mixed)<', page)
    links += re.findall(r'href="([^"]+)#reviews">[\w -]+ <small>(\d+)<', page)
    links += re.findall(r'href="([^"]+)#reviews" title="(\d+) review', page)
    assert len(links) > 12
    assert [(address, listed(town, address)) for address, _ in links] == [
        (address, int(count)) for address, count in links
    ]


def test_a_guest_who_names_a_thing_in_two_ways_counts_once(db, add):
    rows = stays("Ash", (6, "The bed sheets were lovely. The bed linen was great. Great sheets", "", "Couple"))
    add(db, [*rows, rows[0] | {"date": "2024-12-31"}])  # with a repeat
    client = create_app(Database(db), None).test_client()
    [(address, count)] = re.findall(r'class="counts" href="([^"]+)">(\d+) praised', client.get("/?q=sheets").text)
    assert "thing=sheet" in address
    assert int(count) == listed(client, address) == 6


@pytest.mark.parametrize(
    ("clause", "is_said"),
    [("The lifts were SLOW", True), ("The lift wasn t slow", False), ("The lift is not too slow", False),
     ("Slow service", False)],
)  # fmt: skip
def test_a_detail_needs_all_its_words_and_no_negation(clause, is_said):
    assert phrasebook().details["lift-against-slow-lifts"].is_said_in(clause) is is_said


def test_an_unknown_detail_is_refused(town):
    assert "no detail 'x'" in town.get("/api/v1/hotels/1/reviews?detail=x").json["message"]


def test_the_audit_finds_nothing_broken(town_db):
    audit = subprocess.run(
        [sys.executable, "-m", "benchmarks.claims", town_db], cwd=ROOT, capture_output=True, text=True
    )
    assert audit.returncode == 0, audit.stdout + audit.stderr
    assert {"Ahead", "Does better", "Weak point", "Summary", "For you equals the card"} <= {
        line[:26].strip() for line in audit.stdout.splitlines()
    }
