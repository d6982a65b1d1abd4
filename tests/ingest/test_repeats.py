"""One guest, or one text, counts once."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.sources.repeats import Written, name_mark, repeated_ids
from recommender.storage.database import Database
from tests.support import exported, review, reviews, run, run_json, write_csv
from webui.app import create_app

RAVE = "Our room was beautifully calm, the breakfast was superb and every member of staff was lovely."
REMARK = "The bed was soft and the staff were kind"


def day(number):
    return date(2024, 1, 1) + timedelta(days=number)


def written(texts, guest="", nationalities=None):
    return [
        Written(number, day(number), name_mark(guest, 1), nationalities and nationalities[number], text)
        for number, text in enumerate(texts)
    ]


def different_texts(count):
    return [f"Nice {'very ' * number}nice" for number in range(count)]


@pytest.mark.parametrize(
    ("found", "repeats"),
    [
        (written([RAVE, RAVE.upper(), f" {RAVE}!! 17 😀"], nationalities=["Peru", "Chad", "Fiji"]), {1, 2}),
        (written(["房间非常安静，早餐很好吃，工作人员都很热情，下次还会再来住"] * 2), {1}),
        (written([REMARK] * 3), {1, 2}),
        (written([REMARK] * 3, nationalities=["Peru", "Chad", "Peru"]), {2}),
        (written(["Location", "Great staff", "位置很好", ""] * 30), set()),
        (written(["Great staff"] * 2, guest="Kim Vale"), {1}),
        (written(different_texts(3), guest="Kim Vale"), set()),
        (written(different_texts(4), guest="Kim Vale"), {1, 2, 3}),
        (written([""] * 4, guest="Kim Vale"), {1, 2, 3}),
    ],
)
def test_what_is_a_repeat(found, repeats):
    assert repeated_ids(found) == repeats


@pytest.mark.parametrize(
    "guest", ["Anonymous", "A TripAdvisor Member", "Verified traveller", "Anonyme", "匿名用户", "***"]
)
def test_a_stand_in_for_a_name_is_not_one_guest(guest):
    assert repeated_ids(written(["Great staff"] * 20, guest=guest)) == set()


def test_namesakes_among_many_guests_all_count():
    johns = [
        one._replace(name_mark=name_mark("John", 1)) if one.id % 40 == 0 else one
        for one in written(different_texts(400))
    ]
    assert repeated_ids(johns) == set()


def test_a_names_mark_does_not_follow_it_to_another_hotel():
    assert name_mark("Kim Vale", 1) == name_mark(" kim  VALE", 1) != name_mark("Kim Vale", 2)


@given(st.permutations(written([RAVE, REMARK, "Location"] * 3)))
def test_the_oldest_counts_whatever_the_order(shuffled):
    assert repeated_ids(shuffled) == {3, 4, 6, 7}


HONEST = [
    *reviews(40, "Alder House", "Great staff", "Noisy room", score=7, username="", tags="Couple, Twin Room"),
    *reviews(40, "Birch Lodge", "Great staff", username=""),
]
FLOODS = {
    "one text": [{"text": RAVE, "username": f"Fan {number}"} for number in range(30)],
    "one guest": [{"text": f"{RAVE} {text}", "username": "Kim Vale"} for text in different_texts(30)],
}


def flood(kind):
    return [
        review(date=day(number), score=10, tags="Couple, Twin Room", **fields)
        for number, fields in enumerate(FLOODS[kind])
    ]


def served(db):
    client = create_app(Database(db), None).test_client()
    profile = client.get("/api/v1/hotels/1").json
    lists = [client.get(f"/api/v1/hotels/1/reviews{query}").json for query in ("", "?aspect=staff&polarity=positive")]
    assert [found["total"] for found in lists] == [profile["reviews"], profile["aspects"]["staff"]["praise"]]
    return profile | {"refresh": None}, lists


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flood_counts_as_its_first_review_and_the_summary_says_so(any_db, add, kind):
    first, *rest = flood(kind)
    assert add(any_db, [*HONEST, first])["floods"] == []
    scores, (profile, lists) = exported("scores", any_db), served(any_db)

    summary = add(any_db, rest)
    assert (summary["added"], summary["reviews"], summary["repeats"]) == (29, 110, 29)
    assert summary["floods"] == [{"hotel": "Alder House", "repeats": 29}]
    assert exported("scores", any_db) == scores
    assert served(any_db) == (profile | {"repeats": 29}, lists)
    assert sum(row["is_repeat"] == "True" for row in exported("reviews", any_db)) == 29
    assert add(any_db, rest)["repeats"] == 0


def test_a_flood_is_the_same_however_it_arrives_and_leaves(db, add, tmp_path):
    first, *rest = flood("one text")
    add(db, HONEST + rest)
    without_first = exported("scores", db)
    add(db, [first])
    whole = tmp_path / "whole.db"
    said = " ".join(run("ingest", write_csv(tmp_path / "whole.csv", [*HONEST, *rest, first]), "--db", whole).split())
    assert "Alder House: a flood of 29 repeats" in said
    assert "29 repeats not counted" in create_app(Database(whole), None).test_client().get("/hotels/1").text
    run("ingest", "--refit", "--db", db)
    assert exported("scores", db) == exported("scores", whole)

    assert run_json("remove", "--source", "reviews-2.csv", "--db", db)["reviews"] == 109
    assert exported("scores", db) == without_first
