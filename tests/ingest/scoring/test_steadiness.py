"""What must not move a hotel's scores, held as properties over invented aggregates."""

from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.counting.columns import ReviewCounts, Tallies
from ingest.scoring.ageing import month_weights, recency
from ingest.scoring.evidence import Evidence
from ingest.scoring.gathering import gather
from recommender.domain.catalogue import Aspect
from recommender.domain.months import UNDATED, first_day, month_number, quarter_start
from recommender.domain.recency import charted_quarters, city_present, is_stale
from recommender.hotel.quarters import Quarter, Tally
from tests.scoring import columns, served_rows
from webui.charts import trend_chart

ASPECTS = [Aspect("bed", "Bed"), Aspect("lift", "Lift", optional=True)]
NOW = month_number(date(2017, 8, 1))
OURS, THEIRS = 1, 2


class Stays(NamedTuple):
    """One hotel's reviews in one month. They say the same of every aspect."""

    month: int
    score: float
    praise: int
    complaints: int
    silent: int

    @property
    def reviews(self):
        return self.praise + self.complaints + self.silent


def histories(months):
    counts = st.integers(0, 30)
    stays = st.builds(Stays, months, st.integers(1, 10), counts, counts, st.integers(1, 30))
    return st.lists(stays, min_size=1, max_size=12)


RECENT = st.integers(NOW - 30, NOW)
ANY_MONTH = st.integers(NOW - 300, NOW + 120) | st.just(UNDATED)
MUCH_LATER = st.integers(NOW + 13, NOW + 120)
TOWN = st.lists(histories(RECENT), min_size=1, max_size=6)
MONTHLY = st.dictionaries(RECENT, st.integers(1, 200), min_size=1)


def evidence_of(cities):
    """From each city's hotels' histories. Hotels are numbered from 0."""
    hotels = [(city_id, history) for city_id, town in cities.items() for history in town]
    table = pd.DataFrame(
        stays._asdict() | {"hotel_id": hotel_id, "reviews": stays.reviews, "party": "solo", "purpose": ""}
        for hotel_id, (_, history) in enumerate(hotels)
        for stays in history
    )
    counts = table.assign(
        scored=table.reviews, readable=table.reviews, score_sum=table.reviews * table.score, tone_sum=0
    )
    said = table.assign(
        neutral=0, absent=0, praise_confidence=90 * table.praise, complaint_confidence=90 * table.complaints
    )
    evidence = Evidence.empty(range(len(hotels)), [aspect.id for aspect in ASPECTS])
    said = pd.concat(said.assign(aspect=aspect.id) for aspect in ASPECTS)
    gather(evidence, columns(ReviewCounts, counts), columns(Tallies, said))
    return evidence


def our_rows(cities):
    """The hotels of all cities are gathered together, as in a run."""
    ours = Evidence.empty(range(len(cities[OURS])), [aspect.id for aspect in ASPECTS])
    ours.fill(evidence_of(cities).flattened()[: len(cities[OURS])])
    return served_rows(ours, ASPECTS)


def scores(town, aspect):
    return [row.score for row in our_rows({OURS: town})[0] if row.aspect == aspect]


@settings(max_examples=15)
@given(TOWN, st.lists(histories(ANY_MONTH), min_size=1, max_size=3))
def test_nothing_in_another_city_moves_a_score_a_trend_or_a_flag(town, elsewhere):
    assert our_rows({OURS: town, THEIRS: elsewhere}) == our_rows({OURS: town})


@settings(max_examples=15)
@given(TOWN, histories(RECENT), st.integers(1, 120))
def test_a_neighbours_dates_move_no_score(town, neighbour, months):
    later = [stays._replace(month=stays.month + months) for stays in neighbour]
    assert scores([*town, later], "bed") == scores([*town, neighbour], "bed")


@given(MONTHLY, ANY_MONTH)
def test_a_stray_date_ages_no_review_of_its_own_hotel(months, stray):
    weights = month_weights(months | {stray: months.get(stray, 0) + 1})
    assert all(weights[month] >= recency(max(months) - month) for month in months)


@given(MONTHLY, MUCH_LATER)
def test_a_stray_date_does_not_empty_the_chart(months, stray):
    charted = charted_quarters(months | {stray: 1})
    assert set(charted_quarters(months)) <= set(charted) <= set(range(min(months) // 3, max(months) // 3 + 1))


@given(st.lists(st.integers(NOW - 6, NOW), min_size=1), MUCH_LATER)
def test_a_stray_date_makes_no_neighbour_stale(months, stray):
    last_reviews = [first_day(month) for month in [*months, stray]]
    assert not any(is_stale(last, city_present(last_reviews)) for last in last_reviews)


@settings(max_examples=15)
@given(st.integers(1, 10), st.integers(1, 10), st.integers(1, 3000), st.integers(1, 3000), st.integers(0, 30))
def test_seventeen_complaints_never_outscore_three_praises(one_score, other_score, one_size, other_size, age):
    criticised = [Stays(NOW - age, one_score, 0, 17, 0), Stays(NOW, one_score, 0, 0, one_size)]
    praised = [Stays(NOW - age, other_score, 3, 0, 0), Stays(NOW, other_score, 0, 0, other_size)]
    worse, better = scores([criticised, praised], "lift")
    assert worse < better


def test_a_fine_hotel_with_one_praise_does_not_lead_those_that_many_praise():
    palace = [Stays(NOW, 9.9, praise=1, complaints=1, silent=150)]
    others = [[Stays(NOW, 7.5 + number / 10, 10 + number, 12 - number, silent=130)] for number in range(10)]
    found = scores([palace, *others], "bed")
    assert found[0] < sorted(found)[-1]


def test_every_badge_agrees_with_its_chart():
    chance = np.random.default_rng(3)

    def history():
        shares = (chance.uniform(0.2, 0.8) + chance.normal(0, 0.08, 24).cumsum()).clip(0.05, 0.95)
        sizes = chance.poisson(chance.uniform(1, 15), 24)
        praised = chance.binomial(sizes, shares)
        months = zip(range(NOW - 23, NOW + 1), 5 + 5 * shares, praised, sizes - praised, strict=True)
        return [Stays(*month, silent=1) for month in months]

    town = [history() for _ in range(60)]
    badges = [row for row in our_rows({OURS: town})[0] if row.trend]
    assert {(row.aspect, row.trend) for row in badges} >= {("bed", 1), ("bed", -1), ("overall", 1), ("overall", -1)}
    for row in badges:
        aspect = None if row.aspect == "overall" else row.aspect
        chart = trend_chart(quarters_of(town[row.hotel_id]), aspect, date.fromisoformat(row.trend_since))
        across, up = [point.across for point in chart.points], [-point.down for point in chart.points]
        assert np.sign(chart.step.before.down - chart.step.after.down) == row.trend
        assert np.sign(np.polyfit(across, up, deg=1)[0]) == row.trend
        assert np.sign(chart.step.before.down - chart.points[-1].down) == row.trend


def quarters_of(history):
    found = []
    for number in charted_quarters({stays.month: stays.reviews for stays in history}):
        within = [stays for stays in history if stays.month // 3 == number]
        reviews = sum(stays.reviews for stays in within)
        said = Tally(sum(stays.praise for stays in within), sum(stays.complaints for stays in within))
        mean = sum(stays.reviews * stays.score for stays in within) / reviews
        found.append(Quarter(quarter_start(number), reviews, reviews, mean, {aspect.id: said for aspect in ASPECTS}))
    return found


def test_chance_alone_seldom_makes_a_trend():
    chance = np.random.default_rng(5)
    praised = chance.binomial(10, 0.6, (400, 8))
    town = [[Stays(NOW - 3 * ago, 8, praise, 10 - praise, 1) for ago, praise in enumerate(row)] for row in praised]
    assert sum(bool(row.trend) for row in our_rows({OURS: town})[0] if row.aspect == "bed") <= 3
