"""Files whose headings say little or mislead, so that their values must tell."""

from datetime import date

import pytest

from tests.files import BAD, FAIR, GOOD, doubts, opened, read, table, values

# Model-written.
TEXTS = (GOOD, BAD, "A wonderful view and an excellent breakfast.", "The bed was broken and the room was dirty.", FAIR)
SCORES = (9, 2, 10, 3, 6)


def scored(header, *columns):
    return table(header, *(("Fern Inn", *row) for row in zip(*columns, strict=True)))


def test_made_up_headings_are_read_by_their_values(saved):
    hotels = ["Casa Verde"] * 3 + ["Tres Olivos"] * 2
    stays, written = ([f"2024-0{month}-{day}" for month in range(1, 6)] for day in (13, 19))
    replies = ("Thank you for your kind review.", "We have called a plumber.", "", "We apologise for your stay.", "")
    rows = zip(range(5), hotels, stays, written, SCORES, TEXTS, replies, strict=True)
    found = read(saved(table("bemute,kekaro,tikuda,misutu,vidade,takire,kubati", *rows)))
    assert [(row.hotel.name, str(row.date), row.score, row.text) for row in found] == list(
        zip(hotels, written, SCORES, TEXTS, strict=True)
    )
    assert not any(row.title or row.liked or row.disliked for row in found)


def test_the_only_prose_is_read_whatever_its_heading_suggests(saved):
    assert values("text", saved(scored("hotel,score,room", SCORES, TEXTS))) == list(TEXTS)


def test_scores_need_no_text(saved):
    path = saved(scored("hotel,guest,score", ("Ann", "Bo", "Cy", "Di", "Ed"), SCORES))
    assert values("score", path) == list(SCORES)
    assert "only scores" in " ".join(opened(path).accounts[0].notes)


def test_hotels_with_one_score_each_are_a_listing(saved):
    files = opened(saved(table("hotel,city,rating,date", ("Elm", "York", 8.1, "2024-01-20"), ("Oak", "York", 9, ""))))
    assert (len(files.listings), files.reviews) == (1, [])


@pytest.mark.parametrize(
    ("heading", "given", "scores"),
    [("score", (18, 4, 20, 11, 12), [9, 2, 10, 5.5, 6]), ("Rating (1-7)", (7, 1, 7, 2, 4), [10, 1.43, 10, 2.86, 5.71])],
)
def test_rarer_scales(saved, heading, given, scores):
    assert values("score", saved(scored(f"hotel,text,{heading}", TEXTS, given))) == scores


@pytest.mark.parametrize(("heading", "spelling"), [("last_modified", "2024-03-1{}"), ("ts", "171{}300000")])
def test_the_only_dates_are_read_with_a_doubt(saved, heading, spelling):
    path = saved(scored(f"hotel,text,{heading}", TEXTS, map(spelling.format, range(5))))
    assert values("date", path)[0].replace(day=1) == date(2024, 3, 1)
    assert "--column date=" in doubts(path)


def test_sorted_rows_or_the_stays_tell_day_from_month(saved):
    days = ("09/01/2024", "03/02/2024", "11/02/2024", "05/03/2024", "01/04/2024")
    path = saved(scored("hotel,text,date", TEXTS, days))
    assert values("date", path)[0] == date(2024, 1, 9)
    assert "--date-order mdy" in doubts(path)
    path = saved(scored("hotel,text,date,stay date", TEXTS[:3], days[:3], ("2024-08", "2024-03", "2024-10")))
    assert values("date", path)[0] == date(2024, 9, 1)


def test_short_years_may_come_first(saved):
    path = saved(scored("hotel,text,date", TEXTS[:3], ("24.08.17", "24.05.05", "23.11.22")))
    assert values("date", path) == [date(2024, 8, 17), date(2024, 5, 5), date(2023, 11, 22)]
    assert values("date", path, date_order="dmy")[0] == date(2017, 8, 24)
    path = saved(scored("hotel,text,date", TEXTS[:3], ("17.08.24", "05.05.24", "22.11.23")))
    assert values("date", path)[0] == date(2024, 8, 17)


def test_the_scrapers_clock_does_not_date_reviews(saved):
    stays = ("2022-06-14", "2022-05-20", "2022-03-17")
    path = saved(scored("hotel,text,stay date,Current_Time", TEXTS[:3], stays, ["2022-08-04 13:27:51"] * 3))
    assert tuple(map(str, values("date", path))) == stays


def test_a_small_count_is_no_score_though_it_follows_the_tone(saved):
    assert values("score", saved(scored("hotel,text,vidade", TEXTS, (2, 1, 3, 1, 1)))) == [None] * 5


def test_names_beside_the_text_are_no_titles(saved):
    path = saved(scored("hotel,text,reviewAuthorAttribution.text", TEXTS, ("Ann", "Bo", "Cy", "Di", "Ed")))
    assert values("title", path) == [None] * 5
