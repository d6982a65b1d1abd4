"""Each step of a score, on figures small enough to work by hand."""

import math

import numpy as np
import pandas as pd
import pytest

from ingest.scoring.ageing import WINDOW_MONTHS, Calendar, recency
from ingest.scoring.estimate import blend, cautious, estimate, fairness_allowance, score_error
from ingest.scoring.evidence import Counts, Evidence, Guests, Mentions, Reviews
from ingest.scoring.gathering import gather
from ingest.scoring.in_city import city_standings, rows_by_city, watch_out
from ingest.scoring.level import GuestScores, guest_scores, levels, traveller_levels
from ingest.scoring.presence import presence, sunk_if_lacking
from ingest.scoring.rates import Posterior, Rates, expected_rates, posterior, spread, traveller_rate, usual_rates
from ingest.scoring.rows import ScoreRow, score_rows, traveller_rows
from ingest.scoring.trends import History, directions, slope_z
from ingest.scoring.voice import Votes, voice, voice_error, votes
from recommender.domain.catalogue import Aspect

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
        Mentions(praise=hotels(praise), neutral=hotels(0), complaints=hotels(complaints), absent=hotels(absent)),
        Counts(*(hotels(number).astype(int) for number in (reviews, praise, 0, complaints))),
    )


def calendar(readable_by_age):
    readable = np.array([readable_by_age.get(age, 0) for age in range(WINDOW_MONTHS)], float)
    return Calendar(LAST_MONTH, readable, verdicts=np.zeros((WINDOW_MONTHS, 1)))


def test_a_review_loses_half_of_what_it_can_lose_each_year():
    assert flat(recency(np.array([0, 12, 24, 1200]))) == near(1, 0.6, 0.4, 0.2)


def test_an_undated_review_weighs_as_the_average_one():
    assert flat(calendar({0: 5, 12: 5}).weights(np.array([LAST_MONTH - 12, 0]))) == near(0.6, 0.8)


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
    gather(evidence, calendar({}), pd.DataFrame(periods | counts), tallies.astype({"aspect": "category"}))
    assert flat(evidence.everyone.reviews.count) == near(0, 10 + 6)
    assert flat(evidence.everyone.mentions.praise) == near(0, 1.5 + 0.9)
    assert flat(evidence.everyone.counts.praise) == [0, 4]
    assert flat(evidence.travellers["family"].mentions.complaints) == near(0, 0.3)
    assert flat(evidence.travellers["business"].counts.reviews) == [0, 0]


def test_tone_stands_in_for_the_share_of_reviews_without_a_score():
    given = guest_scores(
        Reviews(hotels(4), scored=hotels(2), readable=hotels(4), score_sum=hotels(16), tone_sum=hotels(2))
    )
    # A mean tone of 0.5 is worth 7.6 + 2.3.
    assert flat([given.count, given.total]) == near(4, 16 + 2 * 9.9)


def test_eight_reviews_go_half_way_from_the_corpus_level():
    level = levels(GuestScores(count=hotels(8, 8), total=hotels(8 * 9.0, 8 * 7.8)))
    assert level.corpus == pytest.approx(8.4)
    assert flat(level.hotels) == near(8.7, 8.1)
    assert flat(level.errors) == near(1.5 / 4, 1.5 / 4)


def test_ten_hotels_go_half_way_from_the_typical_level():
    assert levels(GuestScores(count=hotels(*[1] * 10), total=hotels(*[9.4] * 10))).corpus == pytest.approx(8.9)


def test_a_travellers_habit_is_taken_out_of_their_level():
    given = GuestScores(count=hotels(250, 250), total=hotels(250 * 7, 250 * 8))
    # They give 250 points less than everyone, so their habit is -250 / (500 + 500) a review.
    assert flat(traveller_levels(given, hotels(8, 8))) == near(8 - 250 * 0.75 / 298, 8 + 250 * 0.25 / 298)


def test_usual_rates():
    silent = hotels(*[0] * 10)
    usual = usual_rates(Mentions(silent + 1.55, silent, silent + 0.35, silent), reviews=silent + 8)
    # 19 + 1 mentions in 80 + 20 reviews. The share of praise is half way from 0.6 to 16 / 20.
    assert flat([usual.praise, usual.complaints]) == near(0.2 * 0.7, 0.2 * 0.3)


def test_a_better_hotel_is_expected_to_get_far_fewer_complaints():
    expected = expected_rates(Rates(praise=1, complaints=1), above_corpus=hotels(0, 1, 5))
    assert flat(expected.praise) == near(1, math.exp(0.1), math.exp(0.2))
    assert flat(expected.complaints) == near(1, math.exp(-1.3), math.exp(-2.6))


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
    assert [cast.praise, cast.complaints, cast.silent] == near(0.3, 0.4, 0.3)
    assert voice(cast, level=8) == pytest.approx(0.3 * 10 + 0.4 * 1 + 0.3 * 8)
    error = voice_error(cast, 8, praise_variance=0.1**2, complaint_variance=0.05**2)
    assert error == pytest.approx(math.hypot((10 - 5.8) * 0.1, 4 * (5.8 - 1) * 0.05))


def test_an_aspect_that_guests_mostly_complain_of_is_forgiven():
    # The usual voice is (1.2 + 0.32 + 0.24 x 8.4) / 0.68 = 5.2.
    assert fairness_allowance(Rates(praise=0.12, complaints=0.08), corpus_level=8.4) == pytest.approx(0.8 * 3.2)


def test_level_and_voice_are_blended_and_so_are_their_errors():
    assert blend(level=8, fair_voice=4, level_weight=0.75) == 7
    cast = Votes(praise=0.25, complaints=0.25, silent=0.5)
    assert score_error(0.4, 0.8, cast, level_weight=0.5) == pytest.approx(math.hypot(0.75 * 0.4, 0.5 * 0.8))


def test_caution_lowers_an_unsure_score_and_none_reaches_ten():
    assert flat(cautious(hotels(8, 8.8, 10.4, 1000), errors=hotels(1, 0, 0, 0))) == near(7.7, 8.8, 8.8 + 0.96, 10)


def test_a_guest_who_misses_a_thing_cancels_one_who_used_it():
    # Two witnesses among 60 + 140 guests are one in a hundred.
    assert flat(presence(guests(60, praise=2))) == near(1 - 1 / math.e)
    assert flat(presence(guests(60, praise=2, complaints=2, absent=2))) == near(0)
    assert flat(sunk_if_lacking(hotels(9, 9, 3), present=hotels(1, 0.2, 0))) == near(9, 5, 3)


def test_a_trend_must_stand_out_alone_and_against_other_hotels():
    history = History.silent(hotels=1, aspects=1)
    history.readable[0, [0, 12]] = 10
    history.praise[0, 0] = history.complaints[0, 12] = 10
    # Twenty verdicts of variance 1, each six months from the middle.
    assert flat(slope_z(history, history.verdicts)) == near(20 * 6 / math.sqrt(20 * 36))
    corpus = calendar({0: 1000, 12: 1000})
    assert flat(directions(history, corpus)) == [1]
    corpus.verdicts[0], corpus.verdicts[12] = 1000, -1000
    assert flat(directions(history, corpus)) == [0]


def test_standings_are_within_a_city():
    cities = rows_by_city([1, 1, 2, 1, 1, 1])
    assert flat(city_standings(hotels(9, 5, 10, 7, 7, 8), cities)) == near(1, 0, math.nan, 0.25, 0.25, 0.75)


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
    counts = Counts(hotels(reviews, 900), hotels(praise, 0), hotels(0, 0), hotels(complaints, neighbours_complaints))
    assert flat(watch_out(counts, hotels(standing, 1), rows_by_city([1, 1]))) == [is_warned, False]


@pytest.fixture
def one_hotel():
    travellers = {"solo": guests(0), "business": guests(52, score=7.4)}
    return Evidence([7], ["bed"], guests(80, praise=11.5, complaints=7.5), travellers, trends=np.array([[-1]]))


def test_a_whole_estimate(one_hotel):
    """level 8.4 ± 1.5 / √88 = 0.160; usual rates 0.12 and 0.08, so silence has 0.24 votes and the allowance is 2.56
    praise      (11.5 + 16.20 x 0.12) / 96.20 = 0.1398 ± 0.0381
    complaints  (7.5 + 23.87 x 0.08) / 103.87 = 0.0906 ± 0.0295
    voice       (1.398 + 0.362 + 2.016) / 0.742 = 5.088 ± 0.698
    error       hypot(0.662 x 0.160, 0.5 x 0.698) = 0.365
    score       0.5 x 8.4 + 0.5 x (5.088 + 2.56) - 0.3 x 0.365 = 7.915
    """
    found = estimate(one_hotel, [Aspect("bed", "Bed", level_weight=0.5)])
    assert flat([found.scores.by_aspect, found.errors.by_aspect]) == near(7.915, 0.365)
    assert flat([found.scores.overall, found.errors.overall]) == near(8.4 - 0.3 * 0.160, 0.160)
    assert flat(found.traveller_scores["solo"].by_aspect) == near(7.915)
    assert flat(found.traveller_scores["business"].overall) == near(8.352 - 52 * (500 / 552) / 100)


def test_only_an_optional_aspect_sinks_in_silence():
    evidence = Evidence([7], ["pool"], guests(80), travellers={}, trends=np.array([[0]]))
    assert estimate(evidence, [Aspect("pool", "Pool", optional=True)]).scores.by_aspect.item() == 4
    assert estimate(evidence, [Aspect("pool", "Pool")]).scores.by_aspect.item() > 7.5


def test_rows_count_reviews_apart_from_mentions(one_hotel):
    found = estimate(one_hotel, [Aspect("bed", "Bed", level_weight=0.5)])
    assert list(score_rows(one_hotel, found, city_ids=[1])) == [
        ScoreRow(7, "bed", score=7.915, margin=0.6, standing=None, reviews=80, praise=11, complaints=7, trend=-1),
        ScoreRow(7, "overall", score=8.352, margin=0.26, standing=None, reviews=80),
    ]
    rows = [(row.traveller, row.aspect, row.reviews, row.neutral) for row in traveller_rows(one_hotel, found)]
    assert rows == [("business", "bed", 52, 0), ("business", "overall", 52, 0)]
