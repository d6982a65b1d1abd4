"""Which should I book? A real result is given the figures of each case."""

from dataclasses import replace

import pytest

from recommender.domain.scores import Score
from recommender.hotel.comparison_rows import Cell, row_of
from recommender.hotel.decision import Column, decide
from recommender.search.chosen import Judged
from recommender.search.ranking import recommend
from recommender.search.request import Search
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

GOOD, POOR = Score(9, 0.2, None, 100, praise=30), Score(6, 0.2, None, 100, complaints=30)
SHAKY, UNSPOKEN = Score(9, 0.9, None, 100, praise=5), Score(9.5, 1.5, None, 100, praise=1)
QUIET, BED = Wish("quiet", "Quiet", "quieter"), Wish("bed", "Bed", "better")
BOOK_A = "Book A: against B it is ahead on “Quiet”"
TIE = "A and B are about the same on your wishes."


@pytest.fixture(scope="module")
def result(sample_db):
    with snapshot(Database(sample_db)) as data:
        [found] = recommend(data, Search(city="London", want=["pool"], limit=1)).results
    return replace(found, price=None, currency=None, alerts=[], stale=False, approximate=False)


@pytest.fixture
def column(result):
    def column(name, *scores, unmet=(), need=None, **facts):
        hotel = replace(result, id=name, name=name, match=sum(one.score for one in scores) / len(scores), **facts)
        had = need and replace(result.needs["pool"], status=need, criticised=False)
        cells = [Cell(wish.describe(score), had) for wish, score in zip((QUIET, BED), scores, strict=False)]
        return Column(Judged(hotel, list(unmet)), cells, Cell(OVERALL_WISH.describe(GOOD), None))

    return column


@pytest.mark.parametrize(
    ("first", "second", "text"),
    [
        ([GOOD], [POOR], f"{BOOK_A}."),
        ([GOOD], [GOOD], TIE),
        ([SHAKY], [SHAKY], "A and B do not clearly differ on your wishes."),
        ([GOOD], [UNSPOKEN], "Too little evidence to choose between A and B on “Quiet”."),
        ([GOOD, UNSPOKEN], [GOOD, GOOD],
         "A and B do not clearly differ on your wishes (too little is said of “Bed” to compare)."),
        ([GOOD, POOR], [POOR, GOOD], "No clear winner: A is ahead on “Quiet”, but B is ahead on “Bed”."),
    ],
)  # fmt: skip
def test_the_evidence_decides(column, first, second, text):
    decision = decide([column("A", *first), column("B", *second)])
    assert (decision.text, decision.hotel_id) == (text, "A" if text.startswith("Book") else None)


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ({"price": 200, "currency": "EUR"}, {"price": 100, "currency": "EUR"}, "cheaper"),
        ({"price": 200, "currency": "EUR"}, {"price": 100, "currency": "GBP"}, None),
        ({"price": 200}, {"price": 100}, None),  # the currencies are unknown
        ({"price": 101, "currency": "EUR"}, {"price": 100, "currency": "EUR"}, None),
        ({"distance_km": 2}, {"distance_km": 0.5}, "nearer"),
        ({"distance_km": 2}, {"distance_km": 0.5, "approximate": True}, None),
        ({"distance_km": None}, {"distance_km": 0.5}, None),
    ],
)
def test_only_a_sure_price_or_distance_breaks_a_tie(column, first, second, reason):
    booked = f"Book B: against A it is {reason}, and the two are about the same on your wishes."
    assert decide([column("A", GOOD, **first), column("B", GOOD, **second)]).text == (booked if reason else TIE)


def test_a_rough_position_makes_no_close_neighbour_the_nearer(column):
    pair = column("A", GOOD, distance_km=1.4), column("B", GOOD, distance_km=0.5)
    assert decide([replace(one, km_doubt=1) for one in pair]).text == TIE


def test_a_lead_comes_with_what_it_costs(column):
    dear, cheap = column("A", GOOD, price=300, currency="EUR"), column("B", POOR, price=90, currency="EUR")
    assert decide([cheap, dear]).text == f"{BOOK_A}, though the other is cheaper."


def test_a_hotel_that_fails_a_condition_or_has_no_evidence_is_not_advised(column):
    failing, silent = column("C", GOOD._replace(score=10), unmet=["is over your budget"]), column("D", UNSPOKEN)
    decision = decide([failing, silent, column("B", POOR), column("A", GOOD)])
    others = "C is not known to meet all your conditions. Too little is said of D to judge."
    assert decision.text == f"{BOOK_A}. {others}"
    assert decide([failing, column("B", POOR)]).text == "Book B: it is the only one known to meet all your conditions."
    assert decide([failing, failing]).hotel_id is None


def test_silence_on_a_need_is_not_told_as_a_lack(column):
    has, unknown = column("A", GOOD, need="has"), column("B", POOR, need="unknown")
    assert decide([has, unknown]).text == "Book A: against B it is known to have “Quiet”."


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [([GOOD, POOR], "differs"), ([GOOD, GOOD], "same"), ([SHAKY, SHAKY], "unclear"), ([GOOD, UNSPOKEN], "unknown"),
     ([GOOD, GOOD, UNSPOKEN], "unclear")],
)  # fmt: skip
def test_a_line_is_the_same_only_with_evidence_at_every_hotel(scores, outcome):
    assert row_of([QUIET.describe(score) for score in scores]).outcome == outcome
