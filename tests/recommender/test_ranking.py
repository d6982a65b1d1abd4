import pytest

from recommender.domain.geometry import Point
from recommender.domain.scores import Score
from recommender.search.matching import contributions, qualities
from tests.support import ranked, refusal, reviews, run, run_json, write_csv

LONDON = ("--city", "London")


def quality(scores, weights):
    return qualities([[score] for score in scores], weights)[0]


def scored(*values):
    return [Score(value, margin=0, standing=None, reviews=0) for value in values]


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    def hotel(name, lat, liked, disliked="", count=30, **fields):
        return reviews(count, name, liked, disliked, lat=lat, lng=-0.12 if lat else "", **{"tags": "Couple"} | fields)

    rows = [
        *hotel("Hush", 51.50, "So quiet and peaceful at night", "The breakfast was awful"),
        *hotel("Feast", 51.51, "The breakfast was delicious. Fantastic rooftop bar.", "Very noisy at night"),
        *hotel("Grand", 51.55, "Wonderful staff. Lovely bar.", score=9.6),
        *hotel("Nursery", 51.52, "Great bed. The cot was perfect.", tags="Family with young children"),
        *hotel("Nursery", 51.52, "", "Awful bed", tags="Solo traveler, Business trip"),
        *hotel("Office", 51.521, "Great bed", tags="Solo traveler, Business trip"),
        *hotel("Office", 51.521, "", "Awful bed. No cot.", tags="Family with young children"),
        *hotel("Unmapped", "", "Nice staff", count=4),
        *reviews(5, "Seine", "Nice staff", city="Paris", lat=48.85, lng=2.35),
        *reviews(5, "Dateline", "Nice staff", city="Taveuni", lat=-16.8, lng=179.99),
    ]
    db = tmp_path_factory.mktemp("town") / "town.db"
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


def answer(db, *args):
    return run_json("recommend", "--db", db, *args)


def test_one_dreadful_aspect_is_not_hidden_by_two_good_ones():
    weights = [1 / 3] * 3
    assert quality(scored(9.8, 9.8, 5), weights) < quality(scored(8, 8, 8), weights) == pytest.approx(8)


def test_contributions_add_up_to_the_match():
    assert quality(scored(9, 3), [0.5, 0.5]) == 5
    assert contributions(scored(9, 3), [0.5, 0.5]) == pytest.approx([4.9, 0.1])


def test_weights_decide(town):
    def leader(*wants):
        return next(name for name in ranked(town, *LONDON, *wants) if name in ("Hush", "Feast"))

    assert leader("--want", "quiet:5", "--want", "breakfast") == "Hush"
    assert leader("--want", "quiet", "--want", "breakfast:5") == "Feast"


def test_with_no_wishes_overall_quality_ranks(town):
    best = answer(town, *LONDON)["results"][0]
    assert (best["name"], best["strengths"][0]["id"]) in {("Grand", "staff"), ("Grand", "dining")}


def test_a_must_excludes_and_an_empty_result_says_what_to_loosen(town):
    assert "Feast" not in ranked(town, *LONDON, "--must", "quiet")
    found = answer(town, "--near", "51.51,-0.12", "--radius", "0.3", "--want", "quiet:must")
    assert found["results"] == []
    assert {option["condition"]: option["hotels"] > 0 for option in found["loosen"]} == {"radius": True, "quiet": True}


def test_radius_sort_and_paging(town):
    near = ("--near", "51.50,-0.12", "--sort", "nearest")
    assert ranked(town, *near, "--radius", "2") == ["Hush", "Feast"]
    assert ranked(town, *near, "--offset", "2", "--limit", "2") == ["Nursery", "Office"]
    assert answer(town, *near)["results"][1]["distance_km"] == pytest.approx(1.11, abs=0.01)


def test_distance_is_right_across_the_date_line(town):
    assert Point(0, 179.5).km_to(Point(0, -179.5)) == pytest.approx(111.2, abs=0.1)
    found = answer(town, "--near", "-16.8,-179.99")
    assert (found["area"]["kind"], found["results"][0]["distance_km"]) == ("near", pytest.approx(2.13, abs=0.01))


def test_a_far_visitor_gets_the_nearest_city_without_distance_counting(town):
    found = answer(town, "--near", "53.35,-6.26", "--want", "quiet")
    assert (found["area"]["city"], found["area"]["distance_km"]) == ("London", pytest.approx(463, abs=3))
    assert [city["name"] for city in found["area"]["other_cities"]] == ["Paris", "Taveuni"]
    assert [hotel["name"] for hotel in found["results"]] == ranked(town, *LONDON, "--want", "quiet")
    assert "Unmapped" in ranked(town, *LONDON)


def test_guests_like_me_weigh_more_and_few_are_called_few(town):
    def leader(*who):
        return next(name for name in ranked(town, *LONDON, "--want", "bed", *who) if name in ("Nursery", "Office"))

    assert (leader("--party", "young-family"), leader("--party", "family"), leader("--purpose", "business")) == (
        "Nursery", "Nursery", "Office",
    )  # fmt: skip
    alike = {hotel["name"]: hotel["guests_like_you"] for hotel in answer(town, *LONDON, "--party", "solo")["results"]}
    assert alike["Office"] == {"traveller": "solo", "reviews": 30, "few": False}
    assert alike["Hush"] == {"traveller": "solo", "reviews": 0, "few": True}


def test_a_result_explains_itself(town):
    best = answer(town, *LONDON, "--want", "quiet")["results"][0]
    quiet = best["aspects"]["quiet"]
    assert (best["name"], quiet["praise"], quiet["complaints"], quiet["standing"]) == ("Hush", 30, 0, 1)
    assert (quiet["quotes"]["praise"]["text"], quiet["quotes"]["praise"]["date"]) == (
        "So quiet and peaceful at night",
        "2024-06-15",
    )
    assert [(warning["id"], warning["quote"]["text"]) for warning in best["watch_out"]] == [
        ("breakfast", "The breakfast was awful")
    ]
    assert "Watch out: Breakfast" in run("recommend", "--db", town, *LONDON, "--want", "quiet")


def test_one_clause_is_not_quoted_for_two_wishes(db, add):
    add(db, reviews(5, "Fern Inn", "Loved the bed and the pool"))
    found = answer(db, *LONDON, "--want", "bed", "--want", "wellness")["results"][0]["aspects"]
    assert [bool(entry["quotes"]["praise"]) for entry in found.values()] == [True, False]


def test_a_specific_thing_ranks_by_what_guests_said_of_it(town):
    assert ranked(town, *LONDON, "--wish", "rooftop bar")[0] == "Feast"
    found = answer(town, *LONDON, "--wish", "a cot and a helipad")
    assert (found["results"][0]["name"], found["results"][-1]["name"]) == ("Nursery", "Office")
    assert found["results"][0]["aspects"]["cot"]["quotes"]["praise"]["text"] == "The cot was perfect"
    assert found["reading"]["not_understood"] == ["helipad"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--city", "Londom"], "Try London"),
        (["--near", "200,0"], "Latitude"),
        (["--near", "nan,0"], "Latitude"),
        ([*LONDON, "--want", "sleep"], "no aspect 'sleep'"),
        ([*LONDON, "--want", "bed:-1"], "weight of bed"),
        ([*LONDON, "--want", "bed:nan"], "weight of bed"),
        ([*LONDON, "--radius", "nan"], "radius"),
        ([], "--city NAME or --near"),
    ],
)
def test_a_mistake_is_named(town, args, cause):
    assert cause in refusal("recommend", "--db", town, *args)
