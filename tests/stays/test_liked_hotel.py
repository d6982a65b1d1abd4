import html

import pytest
from pydantic import TypeAdapter

from ingest.sources.sample.generator import invent_hotels
from recommender.domain import verdicts
from recommender.domain.scores import Score, Share, Usual
from recommender.search.answers import Recommendations
from recommender.storage.database import Database
from tests.support import refusal, reviews, run, run_json
from webui.app import create_app


def search(site, **query):
    answer = site.get("/api/v1/recommendations", query_string=query | {"limit": 100})
    TypeAdapter(Recommendations).validate_json(answer.data, strict=True, extra="forbid")
    return answer.json


@pytest.fixture
def hotels(site):
    return {hotel["name"]: hotel["id"] for hotel in search(site, city="London")["results"]}


@pytest.fixture
def liked(site, hotels):
    """The first hotel that several things set apart."""
    found = (search(site, like=hotel)["like"] for hotel in hotels.values())
    return next(like for like in found if len(like["wishes"]) > 1)


def test_a_strength_sets_a_hotel_apart_only_with_clearly_more_praise_than_usual():
    def score(praise, reviews=100, standing=0.9):
        return Score(9, margin=0.3, standing=standing, reviews=reviews, praise=praise, usual=Usual(0.25, 0.1))

    scores = {
        "twice as usual": score(50),
        "by chance": score(30),
        "sure but slight": score(2800, reviews=10_000),
        "few reviews": score(6, reviews=6),
        "no strength": score(50, standing=0.5),
    }
    assert verdicts.distinctions(scores) == {"twice as usual": pytest.approx(0.5236, abs=1e-4)}  # π/2 - π/3


def test_a_need_sets_a_hotel_apart_only_where_it_is_rare_and_liked():
    had = Share(20, 100)
    assert verdicts.need_distinction(had, praise=15, complaints=2, usual=0.02)
    assert not verdicts.need_distinction(had, praise=15, complaints=2, usual=0.11)
    assert not verdicts.need_distinction(had, praise=10, complaints=5, usual=0.02)
    assert not verdicts.need_distinction(had, praise=4, complaints=0, usual=0.02)
    assert not verdicts.need_distinction(Share(60, 1000), praise=50, complaints=0, usual=0.01)


def test_what_sets_the_invented_hotels_apart_is_what_was_planted(site, hotels):
    planted = {hotel.name: hotel for hotel in invent_hotels() if hotel.name in hotels and hotel.reviews > 40}
    firsts = {name: search(site, like=hotels[name])["like"]["wishes"][0]["id"] for name in planted}
    named = {"bikes": "bike", "pool": "wellness", "spa": "wellness", "gym": "wellness"}
    assert sum(named.get(first, first) in planted[name].strengths for name, first in firsts.items()) >= 18


def test_it_ranks_as_the_same_wishes_would_and_leaves_the_hotel_out(site, liked):
    hotel, wants = liked["hotel"]["id"], [wish["want"] for wish in liked["wishes"]]
    assert liked["wishes"][0]["weight"] == 3
    assert (
        search(site, like=hotel, city="Barcelona")["results"] == search(site, want=wants, city="Barcelona")["results"]
    )
    at_home, plain = search(site, like=hotel), search(site, want=wants, city="London")
    assert at_home["results"] == [other for other in plain["results"] if other["id"] != hotel]
    assert at_home["total"] == plain["total"] - 1


def test_each_count_is_the_list_behind_it(site, liked):
    for wish in liked["wishes"]:
        listed = site.get(f"/api/v1/hotels/{liked['hotel']['id']}/reviews", query_string=wish["filter"]).json
        assert listed["total"] == wish["reviews"]


def test_controls_and_words_win(site, liked):
    first, second = liked["wishes"][:2]
    words = f"A hotel in Barcelona. We don't care about {second['label'].lower()}."
    answer = search(site, like=liked["hotel"]["id"], want=f"{first['id']}:must", q=words)
    musts = {wish["id"]: wish["must"] for wish in answer["wishes"]}
    assert (answer["area"]["city"], musts[first["id"]], second["id"] in musts) == ("Barcelona", True, False)


def test_it_says_when_nothing_sets_a_hotel_apart(site, sample_db, hotels):
    new = next(hotel.name for hotel in invent_hotels() if hotel.reviews == 6)
    answer, said = search(site, like=hotels[new]), f"Nothing sets {new} apart yet, in its 6 reviews."
    assert (answer["like"]["text"], answer["wishes"], answer["total"]) == (said, [], 21)
    for path in (f"/?like={hotels[new]}", f"/hotels/{hotels[new]}"):
        assert said in html.unescape(site.get(path).text)
    assert said in run("recommend", "--db", sample_db, "--like", new)


def test_the_command_takes_a_name_or_an_id(site, sample_db, liked):
    expected = search(site, like=liked["hotel"]["id"], city="Amsterdam")
    for name in (liked["hotel"]["name"].upper(), liked["hotel"]["id"]):
        assert (
            run_json("recommend", "--db", sample_db, "--like", name, "--city", "Amsterdam", "--limit", 100) == expected
        )
    assert "no hotel" in refusal("recommend", "--db", sample_db, "--like", "Xyzzy")


@pytest.mark.parametrize(("like", "status"), [("999", 404), ("9" * 30, 404), ("0", 422), ("x", 422)])
def test_a_bad_hotel_is_refused(site, like, status):
    assert [site.get(f"{path}?like={like}").status_code for path in ("/", "/api/v1/recommendations")] == [status] * 2


def test_a_citys_only_hotel_is_not_said_to_stand_out(any_db, add):
    add(any_db, [row | {"liked": f"Great breakfast on day {n}"} for n, row in enumerate(reviews(15, "Fern Inn"))])
    site = create_app(Database(any_db), None).test_client()
    answer = search(site, like=1)
    assert answer["like"]["text"] == "Guests like Fern Inn for “Breakfast”. London has too few hotels to compare."
    assert (answer["results"], site.get("/?like=1").status_code) == ([], 200)


def test_a_wish_from_the_liked_hotel_can_be_removed(site, liked):
    first, *others = (wish["id"] for wish in liked["wishes"])
    assert f"drop={first}" in site.get("/", query_string={"like": liked["hotel"]["id"]}).text
    assert [wish["id"] for wish in search(site, like=liked["hotel"]["id"], drop=first)["wishes"]] == others
