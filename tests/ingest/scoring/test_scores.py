import random

import pytest

from recommender.storage.database import Database
from tests.support import exported, ranked, review, reviews, run, run_json, write_csv
from webui.app import create_app


def scores(db, aspect):
    return {row["hotel"]: row for row in exported("scores", db) if row["aspect"] == aspect}


def site(db):
    return create_app(Database(db), None).test_client()


def test_three_glowing_mentions_do_not_beat_three_hundred_good_ones(db, add):
    few = reviews(3, "Few", "Amazing breakfast", score=10)
    many = reviews(300, "Many", "Good breakfast", score=8.8) + reviews(20, "Many", disliked="Poor breakfast", score=7)
    add(db, few + many)
    found = scores(db, "breakfast")
    assert float(found["Many"]["score"]) > float(found["Few"]["score"])
    assert float(found["Few"]["margin"]) > 2 * float(found["Many"]["margin"])


def test_a_review_counts_once_with_its_clauses_netted(db, add):
    gushing = review(liked="Great breakfast. Lovely croissants. The eggs were perfect.")
    torn = review(liked="Great breakfast", disliked="The eggs were awful")
    add(db, [gushing, torn])
    found = scores(db, "breakfast")["Alder House"]
    assert (found["praise"], found["neutral"], found["complaints"]) == ("1", "1", "0")


def test_newer_reviews_weigh_more_measured_from_the_last_date(tmp_path, add):
    def history(old, new):
        return [
            *reviews(20, "Mended", disliked="Awful bed", date=old),
            *reviews(20, "Mended", liked="Great bed", date=new),
            *reviews(20, "Slipped", liked="Great bed", date=old),
            *reviews(20, "Slipped", disliked="Awful bed", date=new),
        ]

    add(tmp_path / "a.db", history("2022-01-15", "2024-01-15"))
    add(tmp_path / "b.db", history("2012-01-15", "2014-01-15"))
    found = scores(tmp_path / "a.db", "bed")
    assert float(found["Mended"]["score"]) > float(found["Slipped"]["score"]) + 0.5
    assert found == scores(tmp_path / "b.db", "bed")


def test_a_pool_does_not_vanish_when_another_hotel_gets_newer_reviews(db, add):
    add(
        db,
        reviews(40, "Old Inn", "Nice staff", date="2014-01-15")
        + reviews(3, "Old Inn", "Lovely pool", date="2014-01-15"),
    )
    add(db, reviews(5, "New Inn", "Nice staff", date="2024-01-15"))
    [best, _] = run_json("recommend", "--city", "London", "--want", "wellness", "--db", db)["results"]
    assert best["name"] == "Old Inn"
    assert not best["aspects"]["wellness"]["lacking"]


def test_silence_is_no_good_score_for_what_a_hotel_may_lack(db, add):
    add(
        db,
        reviews(80, "Silent Palace", "Wonderful staff", score=10)
        + reviews(80, "Dry Palace", "Wonderful staff", "No pool, no parking and no view", score=9.8)
        + reviews(50, "Modest Inn", "Nice staff", score=7)
        + reviews(20, "Modest Inn", "Nice pool, easy parking and a good view", score=7.5),
    )
    for aspect in ("wellness", "parking", "view"):
        assert ranked(db, "--city", "London", "--want", aspect)[0] == "Modest Inn"
        assert ranked(db, "--city", "London", "--must", aspect) == ["Modest Inn"]
    assert ranked(db, "--city", "London", "--want", "staff")[0] == "Silent Palace"
    found = run_json("recommend", "--city", "London", "--want", "wellness", "--db", db)["results"]
    pools = {hotel["name"]: hotel["aspects"]["wellness"] for hotel in found}
    assert [name for name, pool in pools.items() if pool["lacking"]] == ["Dry Palace"]
    assert pools["Silent Palace"]["score"] == pytest.approx(6.5, abs=0.1)


def two_years(hotel, scores_by_quarter, **fields):
    """Twelve guests a quarter, from January 2016."""
    dates = (f"{2016 + quarter // 4}-{1 + 3 * (quarter % 4):02}-15" for quarter in range(8))
    quarters = zip(dates, scores_by_quarter, strict=False)
    return [row for day, score in quarters for row in reviews(12, hotel, "Nice staff", date=day, score=score, **fields)]


@pytest.fixture
def town(db, add):
    mended, closed = two_years("Mended", [6.5] * 6 + [8.3] * 2), two_years("Closed", [8] * 3)
    add(db, mended + closed + two_years("Steady", [8] * 8))
    return db


def test_a_recent_change_in_the_guest_score_shows_and_its_chart_says_the_same(town):
    overall = [site(town).get(f"/api/v1/hotels/{hotel_id}").json["overall"] for hotel_id in (1, 2, 3)]
    assert [(found["trend"], found["trend_since"]) for found in overall] == [
        ("improving", "2017-07-01"),
        (None, None),
        (None, None),
    ]
    page = site(town).get("/hotels/1").text
    assert "Improving" in page
    assert "It was 6.5 before Jul 2017, and has been 8.3 since." in page


def test_a_hotel_whose_reviews_stopped_says_so_everywhere(town):
    found = run_json("recommend", "--city", "London", "--db", town)["results"]
    assert [hotel["name"] for hotel in found if hotel["stale"]] == ["Closed"]
    pages = (site(town).get(path).text for path in ("/?city=London", "/hotels/2"))
    for shown in (*pages, run("recommend", "--city", "London", "--db", town)):
        assert shown.count("No reviews since") == shown.count("No reviews since Jul 2016") == 1


def test_a_much_newer_review_elsewhere_changes_nothing(town, add):
    def profiles():
        return [site(town).get(f"/api/v1/hotels/{hotel_id}").json | {"refresh": None} for hotel_id in (1, 2, 3)]

    before = profiles()
    assert add(town, [review("Casa Verde", "Nice staff", city="Lisbon", date="2025-11-05")])["changes"] == []
    assert profiles() == before


def test_a_mistyped_year_leaves_its_own_hotel_and_its_neighbours_much_as_they_were(town, add):
    before = [site(town).get(f"/api/v1/hotels/{hotel_id}").json for hotel_id in (1, 2, 3)]
    assert add(town, [review("Mended", "Nice staff", date="2025-11-05")])["changes"] == []
    for then in before:
        now = site(town).get(f"/api/v1/hotels/{then['id']}").json
        assert (now["quarters"], now["stale"]) == (then["quarters"], then["stale"])
        assert now["overall"]["trend"] == then["overall"]["trend"]


def test_a_trend_is_shown_only_when_it_is_more_than_noise_or_the_season(db, add):
    chance, rows = random.Random(1), []
    for hotel in ("Falling", "Steady A", "Steady B", "Steady C"):
        for month in range(1, 13):
            for guest in range(12):
                is_happy = chance.random() < (1 - month / 12 if hotel == "Falling" else 0.6)
                bed = {"liked": "Great bed"} if is_happy else {"liked": "", "text": "Awful bed"}
                heat = "The room was too hot" if month > 8 and guest % 2 else ""
                rows.append(review(hotel, disliked=heat, date=f"2024-{month:02}-15", nationality=guest, **bed))
    add(db, rows)
    trends = {(row["hotel"], row["aspect"]): row["trend"] for row in exported("scores", db) if row["trend"] != "0"}
    assert trends == {("Falling", "bed"): "-1"}


def test_without_guest_scores_the_tone_sets_the_level(db, tmp_path):
    texts = {"Loved": "Wonderful stay, we will be back!", "Hated": "Terrible. Never again."}
    rows = [
        {"hotel": hotel, "city": "Chicago", "date": f"Sep {day} 2009", "title": text, "text": text}
        for hotel, text in texts.items()
        for day in range(1, 20)
    ]
    run_json("ingest", write_csv(tmp_path / "prose.csv", rows), "--db", db)
    assert ranked(db, "--city", "Chicago") == ["Loved", "Hated"]


def test_a_foreign_review_is_counted_and_its_score_still_counts(db, add):
    swahili = "Kifungua kinywa kilikuwa kibaya na baa ilikuwa na kelele hadi usiku wa manane."
    summary = add(db, reviews(20, "Low", disliked=swahili, score=3) + reviews(20, "High", disliked=swahili, score=9.5))
    assert summary["other_language"] == 40
    assert exported("opinions", db) == []
    assert ranked(db, "--city", "London") == ["High", "Low"]


def test_scores_stay_on_the_scale(sample_db):
    found = [float(row["score"]) for row in exported("scores", sample_db) if row["aspect"] == "staff"]
    assert 0 <= min(found) < max(found) <= 10
    assert sum(found) / len(found) == pytest.approx(8.2, abs=0.7)
