"""Requests through the shipped reader and the real commands."""

import pytest

from benchmarks.wishes import TUNING, measure
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.wishes.model import WISH_MODEL
from tests.support import refusal, reviews, run, run_json
from webui.app import create_app

LONDON, PARIS = ("--city", "London"), ("--city", "Paris")


@pytest.fixture
def ask(cities_db):
    return lambda words, *options: run_json("recommend", "--db", cities_db, "--wish", words, *options)


def importances(answer):
    return {wish["id"]: wish["importance"] for wish in answer["wishes"]}


@pytest.mark.parametrize(
    ("words", "wishes", "ignored"),
    [
        ("quiet room, don't care about the gym", {"quiet": "important"}, ["Gym"]),
        ("I don’t need parking or wifi but it must be clean", {"cleanliness": "must"}, ["Parking", "Wi-Fi"]),
        ("no noise, no pool", {"quiet": "important"}, ["Pool"]),
        ("Breakfast is not essential", {}, ["Breakfast"]),
        ("a kettle and a fridge are essential", {"kettle": "must", "fridge": "must"}, []),
        ("a big room, ideally with a balcony", {"space": "important", "balcony": "nice"}, []),
        ("really friendly staff and free Wi-Fi", {"staff": "important", "wifi": "important"}, []),
        ("Quiet please, breakfast is essential", {"quiet": "important", "breakfast": "must"}, []),
        ("light sleeper, brekfast", {"quiet": "important", "breakfast": "important"}, []),
        ("gluten-free, dog friendly", {"gluten-free": "important", "pets": "important"}, []),
        ("we're on a tight budget", {"value": "important"}, []),
        ("They gave us a room above the bar and we couldn't sleep for the music", {"quiet": "important"}, []),
        ("Ein sauberes Zimmer, Parkplatz brauchen wir nicht", {"cleanliness": "important"}, ["Parking"]),
        ("想要安静的房间和好吃的早餐", {"quiet": "important", "breakfast": "important"}, []),
    ],
)
def test_wishes_and_their_strengths(ask, words, wishes, ignored):
    answer = ask(words, *LONDON)
    assert (importances(answer), answer["reading"]["ignored"]) == (wishes, ignored)
    assert answer["reading"]["not_understood"] == []


def test_hard_requests_are_read_to_the_floor(cities_db):
    """The tuning set. The other one stays blind only if nobody has to debug a test against it."""
    with snapshot(Database(str(cities_db))) as data:
        measured = measure(data, TUNING)
    assert measured.right >= 0.70
    assert measured.not_misread >= 0.88


def test_a_thing_is_ranked_on_by_its_word_and_any_other_word_is_offered_as_a_search(db, add):
    add(db, reviews(5, "Breeze", "The hairdryer was excellent") + reviews(5, "Damp", "Great TV", "No hairdryer"))
    answer = run_json("recommend", "--db", db, *LONDON, "--wish", "a hairdryer and a helipad")
    assert importances(answer) == {"term:hairdryer": "important"}
    assert [hotel["name"] for hotel in answer["results"]] == ["Breeze", "Damp"]
    assert (answer["reading"]["not_understood"], answer["reading"]["search_words"]) == (["helipad"], ["helipad"])


def test_an_operators_words_win_over_the_reader(db, add, tmp_path):
    (tmp_path / "own.toml").write_text(
        '[music]\nseeds = ["piano", "live jazz"]\n[breakfast]\nseeds = ["kettle"]\n[parking]\nhidden = true\n'
        '[space]\nmerge_into = "room"'
    )
    add(db, reviews(3, "Keys", "Lovely piano"), "--catalogue", tmp_path / "own.toml")

    def reading(words):
        return run_json("recommend", "--db", db, *LONDON, "--wish", words)

    assert importances(reading("must have a piano")) == {"music": "must"}
    assert importances(reading("a kettle and a big room")) == {"breakfast": "important", "room": "important"}
    assert reading("quiet, don't care about live jazz")["reading"]["ignored"] == ["Music"]
    assert reading("parking")["reading"]["not_understood"] == ["parking"]


def test_a_named_place_is_ranked_around(ask, cities_db):
    answer = ask("quiet, near the Eiffel Tower", *PARIS)
    place = answer["reading"]["place"]
    assert (place["name"], place["used"]) == ("Eiffel Tower", True)
    around = run_json("recommend", "--db", cities_db, "--near", f"{place['lat']},{place['lng']}", "--want", "quiet:2")
    assert answer["results"] == around["results"]


def test_a_named_city_moves_the_search(ask, cities_db):
    assert ask("somewhere quiet in Vienna")["area"] == {"kind": "city", "city": "Vienna"}
    assert "No hotels are near Lisbon" in run("recommend", "--db", cities_db, "--wish", "a quiet hotel in Lisbon")
    assert "name a place in the words" in refusal("recommend", "--db", cities_db, "--wish", "quiet")


def test_a_control_wins_over_the_words(ask):
    words = "With my two kids in Vienna, it must be quiet"
    answer = ask(words, *LONDON, "--want", "quiet:nice", "--party", "solo")
    assert (answer["area"]["city"], importances(answer)) == ("London", {"quiet": "nice"})
    assert (answer["reading"]["place"]["used"], answer["reading"]["party"]) == (False, "family")
    assert answer["results"][0]["guests_like_you"]["traveller"] == "solo"
    assert ask(words)["results"][0]["guests_like_you"]["traveller"] == "family"
    assert not ask("near the Louvre", "--near", "48.88,2.35")["reading"]["place"]["used"]


def test_a_ceiling_filters_nothing_where_no_price_is_known(ask, cities_db):
    answer = ask("clean, under £140 a night", *LONDON)
    assert (answer["reading"]["max_price"], answer["total"]) == (140, ask("clean", *LONDON)["total"])
    said = run("recommend", "--db", cities_db, *LONDON, "--wish", "clean, under £140 a night")
    assert "£140 a night. It filters nothing, since we know no prices here" in " ".join(said.split())


def test_on_the_page_words_move_a_city_that_nobody_chose(cities_db):
    client = create_app(Database(str(cities_db)), None).test_client()
    assert 'name="city" value=""' in client.get("/").text
    sent = client.get("/?city=&near=&place=London&where=London&q=near+the+Louvre")
    assert sent.location == "/?q=near+the+Louvre"
    assert "hotels near Louvre" in client.get(sent.location).text
    kept = client.get("/?city=London&q=near+the+Louvre").text
    assert "hotels in London" in kept
    assert 'href="/?q=near+the+Louvre"' in kept


@pytest.mark.parametrize("words", ["\u200b", "'", "😀" * 500, "㍿" * 500, "a." * 250, "9" * 500, "\x00 \ud800"])
def test_odd_words_still_get_an_answer(ask, words):
    assert ask(words, *LONDON)["area"]["city"] == "London"


def test_a_long_text_is_read_to_its_end():
    request = WISH_MODEL.mark("We are arriving on a Tuesday in the spring. " * 80 + "It must have a gym.")
    assert [request.said(mark) for mark in request.surely("gym")] == ["gym"]
