"""Each step of a score, on figures small enough to work by hand."""

import math
from datetime import date

import numpy as np
import pandas as pd
import pytest

from ingest.counting.columns import ReviewCounts, Tallies
from ingest.scoring.ageing import TYPICAL_AGE_MONTHS, month_weights, recency
from ingest.scoring.earning import earned, unearned_top
from ingest.scoring.estimate import blend, cautious, estimate, fairness_allowance, score_error
from ingest.scoring.evidence import Counts, Evidence, Guests, History, Mentions, Reviews
from ingest.scoring.gathering import gather
from ingest.scoring.in_city import city_standings, watch_out
from ingest.scoring.level import GuestScores, guest_scores, levels, traveller_levels
from ingest.scoring.optional import optional_errors, optional_scores, optional_traveller_scores, said_to_lack
from ingest.scoring.rates import Posterior, Rates, expected_rates, posterior, spread, traveller_rate, usual_rates
from ingest.scoring.trends import Series, seasons, steps, trends
from ingest.scoring.voice import Votes, voice, voice_error, votes
from recommender.domain.catalogue import Aspect
from recommender.domain.recency import charted_quarters, city_present, is_stale, present_month
from tests.scoring import columns, served_rows

LAST_MONTH = 24_000


def hotels(*values):
    """One figure for each hotel."""
    return np.array(values, float)[:, None]


def near(*values):
    return pytest.approx(list(values), abs=0.001, nan_ok=True)


def flat(array):
    return np.ravel(array).tolist()


def guests(reviews, score=8.4, praise=0, complaints=0, absent=0):
    """Of one hotel, on one aspect, all of this month."""
    count = hotels(reviews)
    return Guests(
        Reviews(count=count, scored=count, readable=count, score_sum=score * count, tone_sum=hotels(0)),
        Mentions(praise=hotels(praise), complaints=hotels(complaints)),
        Counts(*(hotels(number).astype(int) for number in (reviews, praise, 0, complaints, absent))),
    )


def city_of_one(everyone, **travellers):
    return Evidence(np.array([7]), ["bed"], everyone, travellers, History.silent(hotels=1, aspects=1))


def history_of(*praise_by_hotel, mentions=20):
    """Each hotel's praise by quarter, oldest first, of as many mentions each. The rest are complaints."""
    history = History.silent(len(praise_by_hotel), aspects=1)
    history.quarters[:] = LAST_MONTH // 3 - np.arange(12)
    for row, praise in enumerate(praise_by_hotel):
        history.praise[row, : len(praise), 0] = praise[::-1]
        history.readable[row, : len(praise), 0] = mentions
    history.complaints[:] = history.readable - history.praise
    return history


def test_a_review_loses_half_of_what_it_can_lose_each_year():
    assert list(map(recency, [-5, 0, 12, 24, 1200])) == near(1, 1, 0.6, 0.4, 0.2)


def test_an_undated_review_weighs_as_the_average_one():
    assert month_weights({LAST_MONTH: 5, LAST_MONTH - 12: 5, 0: 1})[0] == pytest.approx((1 + recency(12)) / 2)
    assert month_weights({0: 9}) == {0: recency(TYPICAL_AGE_MONTHS)}


@pytest.mark.parametrize(
    ("reviews_by_month", "present"),
    [({90: 1, 12: 1, 11: 1, 10: 50}, 11), ({90: 3, 10: 50}, 90), ({90: 3, 10: 500}, 10), ({90: 1, 10: 1, 0: 9}, 10)],
)
def test_a_hotels_present_takes_three_reviews_and_one_in_fifty(reviews_by_month, present):
    assert present_month(reviews_by_month) == present


def test_a_chart_has_the_last_twelve_quarters():
    assert charted_quarters({300: 5, 360: 5, 366: 1, 480: 1, 0: 3}) == range(111, 123)
    assert not charted_quarters({0: 3})


def test_a_hotel_is_stale_seven_months_behind_its_city():
    last_reviews = [date(2026, 1, 1), date(2017, 8, 1), date(2017, 2, 1), date(2017, 1, 31)]
    assert [is_stale(last, city_present(last_reviews)) for last in [*last_reviews, None]] == [0, 0, 0, 1, 0]


def test_aggregates_are_weighted_and_summed_for_everyone_and_for_each_traveller():
    periods = {"hotel_id": 7, "month": [LAST_MONTH, LAST_MONTH - 12], "party": ["solo", "young-family"], "purpose": ""}
    counts = {"reviews": 10, "scored": 10, "readable": 10, "score_sum": 80, "tone_sum": 0}
    said = {
        "praise": 2,
        "neutral": 0,
        "complaints": 1,
        "absent": 0,
        "praise_confidence": 150,
        "complaint_confidence": 50,
    }
    tallies = pd.concat(pd.DataFrame(periods | said | {"aspect": aspect}) for aspect in ("bed", "not scored"))
    evidence = Evidence.empty([3, 7], ["bed"])
    gather(evidence, columns(ReviewCounts, pd.DataFrame(periods | counts)), columns(Tallies, tallies))
    assert flat(evidence.everyone.reviews.count) == near(0, 10 + 6)
    assert flat(evidence.everyone.mentions.praise) == near(0, 1.5 + 0.9)
    assert flat(evidence.everyone.counts.praise) == [0, 4]
    assert flat(evidence.travellers["family"].mentions.complaints) == near(0, 0.3)
    assert flat(evidence.travellers["business"].counts.reviews) == [0, 0]
    assert flat(evidence.history.praise[1, :6]) == [2, 0, 0, 0, 2, 0]


def test_tone_stands_in_for_the_share_of_reviews_without_a_score():
    given = guest_scores(
        Reviews(hotels(4), scored=hotels(2), readable=hotels(4), score_sum=hotels(16), tone_sum=hotels(2))
    )
    # A mean tone of 0.5 is worth 7.6 + 2.3.
    assert flat([given.count, given.total]) == near(4, 16 + 2 * 9.9)


def test_five_reviews_go_half_way_from_the_city_level():
    level = levels(GuestScores(count=hotels(5, 5), total=hotels(5 * 9.0, 5 * 7.8)))
    assert level.city == pytest.approx(8.4)
    assert flat(level.hotels) == near(8.7, 8.1)
    assert flat(level.errors) == near(1.5 / 10**0.5, 1.5 / 10**0.5)


def test_ten_hotels_go_half_way_from_the_typical_level():
    assert levels(GuestScores(count=hotels(*[1] * 10), total=hotels(*[9.4] * 10))).city == pytest.approx(8.9)


def test_a_travellers_habit_is_taken_out_of_their_level():
    given = GuestScores(count=hotels(250, 250), total=hotels(250 * 7, 250 * 8))
    # They give 250 points less than everyone, so their habit is -250 / (500 + 500) a review.
    assert flat(traveller_levels(given, hotels(8, 8))) == near(8 - 250 * 0.75 / 295, 8 + 250 * 0.25 / 295)


def test_usual_rates():
    silent = hotels(*[0] * 10)
    usual = usual_rates(Mentions(silent + 1.55, silent + 0.35), reviews=silent + 8)
    # 19 + 1 mentions in 80 + 20 reviews. The share of praise is half way from 0.6 to 16 / 20.
    assert flat([usual.praise, usual.complaints]) == near(0.2 * 0.7, 0.2 * 0.3)


def test_a_better_hotel_is_expected_to_get_far_fewer_complaints():
    expected = expected_rates(Rates(praise=1, complaints=1), above_city=hotels(0, 1, 5))
    assert flat(expected.praise) == near(1, math.exp(0.1), math.exp(0.2))
    assert flat(expected.complaints) == near(1, math.exp(-1.1), math.exp(-2.2))


def test_the_spread_grows_when_hotels_differ_beyond_chance():
    due = hotels(*[5] * 8)  # each weighs 1 / 100, and counts as a quarter of a hotel
    assert flat(spread(due, due)) == near(3 / 12)
    assert flat(spread(hotels(*[0, 10] * 4), due)) == near((3 + (8 * 25 - 0.55 * 40) / 100) / 12)


def test_a_rate_is_drawn_toward_the_expected_one():
    rate = posterior(hotels(*[0, 10] * 4), reviews=hotels(*[50] * 8), expected=hotels(*[0.1] * 8))
    prior = 0.55 / (4.78 / 12 * 0.1)  # with the spread above
    assert flat(rate.mean[:2]) == near(0.1 * prior / (50 + prior), (10 + 0.1 * prior) / (50 + prior))
    assert flat(rate.variance) == pytest.approx(flat(rate.mean / (50 + prior)))


def test_a_travellers_habit_is_taken_out_of_their_rate():
    everyone = Posterior(mean=hotels(0.1, 0.1), variance=hotels(0, 0), prior_reviews=hotels(10, 10))
    # They mention it (19 + 1) / (9 + 1) times as often, so each mention counts half.
    assert flat(traveller_rate(hotels(15, 4), hotels(45, 45), everyone)) == near((7.5 + 3) / 75, (2 + 3) / 75)


def test_the_voice_is_the_mean_vote():
    cast = votes(Rates(praise=0.3, complaints=0.1), usual=Rates(praise=0.2, complaints=0.05))
    assert [cast.praise, cast.complaints, cast.silent] == near(0.3, 0.3, 0.2)
    assert voice(cast, level=8) == pytest.approx((0.3 * 10 + 0.3 * 1 + 0.2 * 8) / 0.8)
    error = voice_error(cast, 8, praise_variance=0.1**2, complaint_variance=0.05**2)
    assert error == pytest.approx(math.hypot((10 - 6.125) * 0.1, 3 * (6.125 - 1) * 0.05) / 0.8)


def test_an_aspect_that_guests_mostly_complain_of_is_forgiven():
    # The usual voice is (1.2 + 0.24 + 0.16 x 8.4) / 0.52.
    assert fairness_allowance(Rates(praise=0.12, complaints=0.08), city_level=8.4) == pytest.approx(
        0.8 * (8.4 - 2.784 / 0.52)
    )


def test_level_and_voice_are_blended_and_so_are_their_errors():
    assert blend(level=8, fair_voice=4, level_weight=0.75) == 7
    cast = Votes(praise=0.25, complaints=0.25, silent=0.5)
    assert score_error(0.4, 0.8, cast, level_weight=0.5) == pytest.approx(math.hypot(0.75 * 0.4, 0.5 * 0.8))


def test_caution_lowers_an_unsure_score_and_none_reaches_ten():
    assert flat(cautious(hotels(8, 8.8, 10.4, 1000), errors=hotels(1, 0, 0, 0))) == near(7.85, 8.8, 8.8 + 0.96, 10)


def test_a_place_in_the_top_fifth_is_earned_by_praise():
    assert flat(unearned_top(hotels(4, 5, 6, 7, 8, 9))) == near(8)
    # Two praises keep 0.1 + 0.9 x (2 / 5)² of the point above it.
    assert flat(earned(hotels(9, 9, 9, 9, 7), top=8, praise=hotels(0, 2, 5, 50, 0))) == near(8.1, 8.244, 9, 9, 7)


def test_an_optional_aspect_is_a_vote_that_starts_from_unknown():
    said, level = guests(100, praise=4, complaints=2), hotels(8)
    # Praise votes 10 - 0.25 x 2. Three imagined votes, and one for a hundred silent guests, are 6.5 - 0.05 x 2.
    assert flat(optional_scores(said, level, level_weight=0.25)) == near((4 * 9.5 + 2 * 3 + 4 * 6.4) / 10)
    assert flat(optional_errors(said)) == near(1)
    theirs = optional_traveller_scores(said, level, level_weight=0.25, everyone=hotels(5))
    assert flat(theirs) == near((4 * 9.5 + 2 * 3 + 6.4 + 9 * 5) / 16)


@pytest.mark.parametrize(
    ("praise", "complaints", "absent", "lacks"),
    [(0, 0, 0, False), (0, 17, 0, False), (0, 1, 1, False), (1, 2, 2, True), (1, 3, 2, False)],
)
def test_a_thing_is_lacking_only_when_guests_say_so(praise, complaints, absent, lacks):
    assert said_to_lack(guests(60, praise=praise, complaints=complaints, absent=absent).counts).item() == lacks


def test_steps_and_seasons():
    history = history_of([5, 5, 15], [10, 10, 10])
    shares = Series.charted(history.readable, history.praise)
    assert flat(steps(shares)[0, :2]) == near(0.75 - 0.25, 0.5 - 0.25)
    # In the last quarter, the first hotel got 15 praises where its mean is 25 / 3.
    assert flat(seasons(shares, history.quarters)[:, 0]) == near(0, (15 - 25 / 3) / (20 + 5))


@pytest.mark.parametrize(
    ("praise", "neighbours_praise", "direction"),
    [
        ([6, 6, 6, 6, 16, 16], [10] * 6, 1),
        ([16, 16, 16, 16, 6, 6], [10] * 6, -1),
        ([6, 6, 6, 6, 16, 16], [6, 6, 6, 6, 16, 16], 0),  # the season
        ([10] * 6, [16, 16, 16, 16, 2, 2], 0),
        ([8, 8, 8, 8, 12, 12], [10] * 6, 0),  # chance
        ([6, 6, 6, 19, 19, 5], [10] * 6, 0),  # it went back
    ],
)
def test_a_trend_must_stand_out_alone_and_against_other_hotels(praise, neighbours_praise, direction):
    found = trends(history_of(praise, neighbours_praise))
    assert found.by_aspect.direction[0].item() == found.overall.direction[0].item() == direction
    assert not direction or found.by_aspect.since[0].item() == LAST_MONTH // 3 - 1


def test_standings_are_within_a_city():
    assert flat(city_standings(hotels(9, 5, 7, 7, 8))) == near(1, 0, 0.25, 0.25, 0.75)
    assert flat(city_standings(hotels(10))) == near(math.nan)


@pytest.mark.parametrize(
    ("reviews", "praise", "complaints", "standing", "neighbours_complaints", "is_warned"),
    [
        (100, 4, 5, 0.1, 0, True),
        (100, 4, 5, math.nan, 0, True),
        (100, 4, 5, 0.11, 0, False),
        (100, 5, 5, 0.1, 0, False),
        (100, 0, 4, 0.1, 0, False),
        (200, 4, 5, 0.1, 0, False),
        (100, 4, 5, 0.1, 35, False),
    ],
)
def test_a_warning_needs_every_condition(reviews, praise, complaints, standing, neighbours_complaints, is_warned):
    none = hotels(0, 0)
    counts = Counts(hotels(reviews, 900), hotels(praise, 0), none, hotels(complaints, neighbours_complaints), none)
    assert flat(watch_out(counts, hotels(standing, 1))) == [is_warned, False]


@pytest.fixture
def one_hotel():
    return city_of_one(guests(80, praise=11.5, complaints=7.5), solo=guests(0), business=guests(52, score=7.4))


def test_a_whole_estimate(one_hotel):
    """level 8.4 ± 1.5 / √85 = 0.163; usual rates 0.12 and 0.08, so silence has 0.16 votes and the allowance is 2.437
    praise      (11.5 + 16.20 x 0.12) / 96.20 = 0.1398 ± 0.0381
    complaints  (7.5 + 23.87 x 0.08) / 103.87 = 0.0906 ± 0.0295
    voice       (1.398 + 0.272 + 1.344) / 0.5716 = 5.273 ± 0.733
    error       hypot(0.640 x 0.163, 0.5 x 0.733) = 0.381
    score       0.5 x 8.4 + 0.5 x (5.273 + 2.437) - 0.15 x 0.381 = 7.998
    """
    found = estimate(one_hotel, [Aspect("bed", "Bed", level_weight=0.5)])
    assert flat([found.scores.by_aspect, found.errors.by_aspect]) == near(7.998, 0.381)
    assert flat([found.scores.overall, found.errors.overall]) == near(8.4 - 0.15 * 0.163, 0.163)
    assert flat(found.traveller_scores["solo"].by_aspect) == near(7.998)
    assert flat(found.traveller_scores["business"].overall) == near(8.376 - 52 * (500 / 552) / 97)


def test_only_an_optional_aspect_is_unknown_in_silence():
    evidence = city_of_one(guests(80))
    assert estimate(evidence, [Aspect("pool", "Pool", optional=True)]).scores.by_aspect.item() == pytest.approx(6.42)
    assert estimate(evidence, [Aspect("pool", "Pool")]).scores.by_aspect.item() > 7.5


def test_rows_count_reviews_apart_from_mentions(one_hotel):
    scores, shifts = served_rows(one_hotel, [Aspect("bed", "Bed", level_weight=0.5)])
    calm = {"hotel_id": 7, "standing": None, "reviews": 80, "neutral": 0, "trend": 0, "trend_since": None}
    calm |= {"lacking": False, "watch_out": False}
    assert list(map(vars, scores)) == [
        calm | {"aspect": "bed", "score": 7.997, "margin": 0.63, "praise": 11, "complaints": 7},
        calm | {"aspect": "overall", "score": 8.376, "margin": 0.27, "praise": 0, "complaints": 0},
    ]
    rows = [(row.traveller, row.aspect, row.reviews, row.neutral) for row in shifts]
    assert rows == [("business", "bed", 52, 0), ("business", "overall", 52, 0)]
