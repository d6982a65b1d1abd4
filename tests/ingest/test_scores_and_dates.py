"""Scores and dates, as sites write them."""

from datetime import date

import pytest

from tests.files import BAD, FAIR, GOOD, doubts, opened, read, table, values

AWFUL = (BAD, "A terrible stay in a dirty room.", "The breakfast was awful and the bed was broken.")


def test_a_hotels_average_is_no_guests_score(saved):
    rows = [("Fern Inn", 8.7, *review) for review in ((9, GOOD), (2, BAD), (6, FAIR))]
    assert values("score", saved(table("hotel,review_score,score_badge,text", *rows))) == [9, 2, 6]
    path = saved(table("hotel,rating,nights,text", *rows))
    assert values("score", path) == [None] * 3
    assert "--column score=rating" in doubts(path)


def test_guests_may_agree_on_a_score(saved):
    rows = [
        (hotel, score, text) for hotel, score in (("Elm", 8), ("Fern", 9.5), ("Oak", 10)) for text in (GOOD, BAD, FAIR)
    ]
    assert values("score", saved(table("hotel,score,text", *rows))) == [score for _, score, _ in rows]


def test_five_stars_beside_awful_reviews_are_the_hotels_class(saved):
    found = read(saved(table("hotel,stars,text", *(("Fern Inn", 5, text) for text in AWFUL))))
    assert {(row.score, row.hotel.listing.stars) for row in found} == {(None, 5)}


def test_the_tone_tells_low_scores_from_stars(saved):
    path = saved(table("hotel,score,text", *(("Fern Inn", *review) for review in zip((2, 4, 5), AWFUL, strict=True))))
    assert values("score", path) == [2, 4, 5]
    assert "--scale 5" in doubts(path)
    assert values("score", path, scale=5) == [4, 8, 10]


def test_each_site_has_its_own_scale(saved):
    rows = [("Google", 5, GOOD), ("Google", 1, BAD), ("Booking.com", 8, GOOD), ("Booking.com", 5, FAIR)]
    path = saved(table("site,rating,text", *rows))
    assert values("score", path, hotel="Inn") == [10, 2, 8, 5]
    assert "Scores are out of 5 on google, 10 on booking." in opened(path, hotel="Inn").accounts[0].notes


def test_a_column_may_give_each_rows_scale(saved):
    assert values("score", saved(table("hotel,rating,rating_max,text", ("Inn", 4, 5, GOOD), ("Inn", 4, 10, BAD)))) == [
        8,
        4,
    ]


@pytest.mark.parametrize(
    "written",
    ["Scored 8.0 8.0", "ui_bubble_rating bubble_40", "Rated 4.0 out of 5,", "8/10 Good", "FOUR", "★★★★☆", "4 von 5"],
)
def test_a_score_as_a_site_writes_it(saved, written):
    assert values("score", saved(f"hotel;score;text\nInn;{written};Nice\n")) == [8]


def dates(saved, *written, **options):
    found = read(saved("hotel;date;text\n" + "".join(f"Inn;{day};Nice\n" for day in written)), **options)
    return [(row.date and row.date.isoformat(), row.is_date_rough) for row in found]


@pytest.mark.parametrize(
    "written",
    [
        "Comentó el: 21 de junio de 2025",
        "Avis publié : 21 juin 2025",
        "21. Juni 2025",
        "21 czerwca 2025",
        "작성일: 2025년 6월 21일",
        "2025年6月21日发布",
        "21 มิถุนายน 2568",
        "Reviewed: 21/06/2025",
        "Sat, 21 Jun 2025 23:30:00 +0200",
        "2025-06-21T23:30:00-05:00",
    ],
)
def test_a_day_in_any_language(saved, written):
    assert dates(saved, written) == [("2025-06-21", False)]


@pytest.mark.parametrize("written", ["Des 2021", "Stayed in December 2021", "2021.12", "12/2021", "Aralık 2021"])
def test_a_month_is_a_rough_date(saved, written):
    assert dates(saved, written) == [("2021-12-01", True)]


def test_how_long_ago_needs_the_day_of_scraping(saved):
    written = "2 months ago", "Edited a year ago", "Google üzerinde 2 hafta önce"
    assert dates(saved, *written) == [(None, False)] * 3
    assert "--scraped" in doubts(saved("hotel,date,text\nInn,2 months ago,Nice"))
    expected = [(day, True) for day in ("2024-01-20", "2023-03-20", "2024-03-06")]
    assert dates(saved, *written, scraped=date(2024, 3, 20)) == expected
    assert values("date", saved("hotel,date,scraped_at,text\nInn,a week ago,2024-03-20,Nice")) == [date(2024, 3, 13)]


def test_a_day_with_no_year_follows_the_stay(saved):
    path = saved(table("hotel,date,stay_date,text", ("Inn", "Ann wrote a review Jan 4", "December 2023", GOOD)))
    assert values("date", path) == [date(2024, 1, 4)]


def test_the_day_of_writing_beats_those_of_the_stay_and_the_reply(saved):
    row = ("Inn", "2024-05-09", "2024-04-02", "2024-04-20", GOOD)
    assert values("date", saved(table("hotel,owner_reply_date,check_in,published,text", row))) == [date(2024, 4, 20)]


def test_a_day_far_into_a_long_file_settles_the_order(saved):
    written = ["03/04/2024"] * 5_000
    written[4_011] = "03/14/2024"
    assert dates(saved, *written)[0] == ("2024-03-04", False)
