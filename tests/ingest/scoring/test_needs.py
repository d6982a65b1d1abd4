"""The rules for needs and alerts, on figures that can be worked by hand."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.reading.channels import ALERT_IDS, NEED_IDS
from ingest.scoring.alerts import Report, counts_from, standing_reports
from ingest.scoring.needs import Witness, month_weights, need_row, need_status
from recommender.directory.needs import NeedTally
from recommender.domain.alerts import ALERT_KINDS
from recommender.domain.catalogue import load_catalogue
from recommender.domain.months import UNDATED, first_day, month_number
from recommender.domain.needs import Need
from recommender.domain.scores import Score
from recommender.search.need_scores import need_score

NOW = month_number(date(2024, 6, 1))
PLAIN = Need("plain", "Plain")


def said(count, has, months_ago=0, verdict=0):
    return [Witness(has=has, verdict=verdict, month=NOW - months_ago, date=first_day(NOW - months_ago))] * count


def test_the_catalogue_has_what_the_reader_was_taught():
    assert set(load_catalogue().needs) == set(NEED_IDS)
    assert set(ALERT_KINDS) == set(ALERT_IDS)


@pytest.mark.parametrize(
    ("witnesses", "status"),
    [
        ([], "unknown"),
        (said(1, True), "unknown"),
        (said(1, False), "unknown"),
        (said(2, True), "has"),
        (said(2, False), "lacks"),
        (said(4, True) + said(2, False), "has"),
        (said(3, True) + said(2, False), "unknown"),
        (said(6, True, months_ago=12) + said(3, False), "lacks"),
        (said(6, False, months_ago=12) + said(3, True), "has"),
        (said(8, True) + said(1, False, months_ago=-120), "has"),
    ],
)
def test_a_side_needs_enough_guests_and_twice_the_weight(witnesses, status):
    assert need_status(PLAIN, witnesses, guests=100) == status


def test_a_need_can_ask_for_a_share_of_the_guests():
    restaurant = Need("restaurant", "Restaurant", has_share=0.03)
    assert [need_status(restaurant, said(3, True), guests) for guests in (100, 101)] == ["has", "unknown"]


def test_weights_halve_in_six_months_and_a_long_gap_counts_as_a_year():
    weights = month_weights([NOW, NOW - 6, NOW - 126, UNDATED])
    assert weights == {NOW: 1, NOW - 6: 0.5, NOW - 126: 0.125, UNDATED: pytest.approx(1.625 / 3)}
    assert month_weights([UNDATED]) == {UNDATED: 1}


@pytest.mark.parametrize(
    ("praise", "complaints", "guests", "criticised"),
    [(0, 3, 100, True), (0, 2, 100, False), (3, 3, 100, False), (0, 3, 1000, False)],
)
def test_it_takes_several_complaints_to_say_that_guests_complain(praise, complaints, guests, criticised):
    witnesses = said(praise, True, verdict=1) + said(complaints, True, verdict=-2) + said(1, False, 3, verdict=-1)
    row = need_row(1, PLAIN, witnesses, guests)
    assert (row.status, row.praise, row.complaints, row.lacks) == ("has", praise, complaints, 1)
    assert (row.criticised, row.latest) == (criticised, "2024-06-01")


def points(level, **tally):
    return need_score(NeedTally(**tally), Score(level, margin=0, standing=None, reviews=100)).score


@given(st.floats(0, 10), st.floats(0, 10))
def test_whatever_the_levels_praise_beats_complaints_and_those_beat_silence(level, other_level):
    assert points(level, status="has", has=3, praise=3) > points(other_level, status="has", has=17, complaints=17)
    assert points(level, status="has", has=17, complaints=17) > points(other_level, has=1)
    assert points(level, lacks=1) > points(other_level, status="lacks", lacks=2)


def report(review_id, day, nationality=None, text=None):
    return Report(review_id, number=0, date=day, nationality=nationality, text=text or f"Report {review_id}")


JUNE, JULY = date(2024, 6, 1), date(2024, 7, 1)


@pytest.mark.parametrize(
    ("reports", "guests"),
    [
        ([report(1, JUNE)], 0),
        ([report(1, JUNE), report(2, JUNE)], 2),
        ([report(1, JUNE), report(1, JUNE, text="Said again in the other box")], 0),
        ([report(1, JUNE, "Peru"), report(2, date(2024, 6, 3), "Peru")], 0),
        ([report(1, JUNE, "Peru"), report(2, JULY, "Peru")], 2),
        ([report(1, JUNE, text="Bed bugs!"), report(2, JULY, text="bed bugs")], 0),
        ([report(1, JUNE), report(2, date(2023, 5, 31))], 0),
    ],
)
def test_an_alert_takes_two_guests_lately(reports, guests):
    assert len(standing_reports(reports, since=NOW - 12)) == guests


def test_one_stray_date_makes_no_report_lapse():
    assert counts_from(ALERT_KINDS["theft"], {NOW - 1: 20, NOW: 20, NOW + 100: 1}) == NOW - 12
