import math

import pytest

from recommender.domain import verdicts
from recommender.domain.phrases import complaints_phrase, guests_phrase, standing_phrase
from recommender.domain.scores import Score, Share, Usual
from recommender.wishes.wish import Wish

USUAL = Usual(praise=0.2, complaints=0.15)


def score(value=8.0, standing=0.5, reviews=100, usual=USUAL, **figures):
    return Score(value, margin=0.3, standing=standing, reviews=reviews, usual=usual, **figures)


def shown(**figures):
    return Wish("quiet", "Quiet", "quieter").describe(score(**figures))


def test_a_strength_takes_five_guests_and_a_high_standing():
    scores = {
        "one review": score(standing=0.99, praise=1, reviews=1),
        "lowest in the city": score(standing=0, praise=30),
        "disputed": score(standing=0.9, praise=30, complaints=15),
        "five of thousands": score(standing=0.9, praise=5, reviews=3000),
        "good": score(standing=0.6, praise=5),
        "best": score(standing=1, praise=30),
    }
    assert verdicts.strengths(scores) == ["best", "good"]
    assert verdicts.strengths({"village inn": score(standing=None, usual=None, praise=5)}) == ["village inn"]


def test_a_weak_point_takes_five_guests_and_more_complaints_than_usual():
    scores = {
        "four guests": score(standing=0, complaints=4, reviews=8, watch_out=True),
        "fewer than usual": score(standing=0.1, complaints=14),
        "mostly praised": score(standing=0.1, complaints=20, praise=40),
        "middling": score(standing=0.5, complaints=20),
        "weak": score(standing=0.4, complaints=20),
        "weaker": score(standing=0.01, complaints=20),
        "warned of": score(standing=0.1, complaints=40, watch_out=True),
    }
    assert verdicts.weak_points(scores) == ["warned of", "weaker", "weak"]
    assert verdicts.warnings(scores) == ["warned of"]


@pytest.mark.parametrize(
    ("figures", "phrase"),
    [
        ({"standing": 0.92, "praise": 30}, "quieter than 92% of Paris hotels"),
        ({"standing": 0.92, "praise": 1, "complaints": 1}, "too few mentions to be sure"),
        ({"standing": 0.92, "praise": 10, "complaints": 20}, ""),
        ({"standing": 0, "praise": 30, "complaints": 2}, ""),
        ({"standing": 0, "praise": 30, "complaints": 20}, "the lowest in Paris"),
    ],
)
def test_a_standing_is_told_only_where_guests_bear_it_out(figures, phrase):
    assert standing_phrase(shown(**figures), "Paris") == phrase
    assert (shown(**figures).standing is not None) == ("Paris" in phrase)


@pytest.mark.parametrize(
    ("figures", "phrase"),
    [
        (
            {"standing": 0.7, "praise": 41, "complaints": 118, "reviews": 1000},
            "12 in 100 guests complained; 15 is usual",
        ),
        ({"standing": 0.9, "praise": 60, "complaints": 12}, "60 in 100 guests praised it; 20 is usual"),
        ({"standing": 0.1, "praise": 25, "complaints": 30}, "30 in 100 guests complained; 15 is usual"),
        ({"standing": 0.9, "praise": 20}, "no guest complained; 15 in 100 is usual"),
        (
            {"standing": 0.9, "praise": 200, "complaints": 1, "reviews": 1000},
            "under 1 in 100 guests complained; 15 is usual",
        ),
        (
            {"standing": 0.1, "complaints": 6, "praise": 2, "reviews": 12},
            "6 of 12 guests complained; 15 in 100 is usual",
        ),
    ],
)
def test_a_score_is_said_in_guests(figures, phrase):
    assert guests_phrase(shown(**figures), "London") == f"{phrase} in London"


def test_with_little_said_or_nothing_usual_the_counts_stand_alone():
    assert guests_phrase(shown(), "London") == "no guest mentioned it"
    assert guests_phrase(shown(praise=1, neutral=2), "London") == "1 praised, 0 complained, 2 neutral"
    assert complaints_phrase(shown(complaints=9, usual=None), "Wick") == "9 in 100 guests complained"


def test_only_the_ends_of_a_comparison_get_a_verdict():
    scores = [score(9, praise=40), score(8.8, praise=35), score(8, praise=20), score(7, complaints=20)]
    assert [verdicts.verdict_among(one, scores, verdicts.is_ahead) for one in scores] == [
        "ahead",
        "ahead",
        None,
        "behind",
    ]


def test_silence_is_neither_ahead_nor_behind():
    praised = score(7, praise=20)
    assert not verdicts.is_ahead(score(9), praised)
    assert not verdicts.is_ahead(praised, score(4))
    assert not verdicts.is_ahead(score(9, praise=5, complaints=5), praised)
    assert [verdicts.is_ahead_overall(score(9, reviews=count), score(7)) for count in (4, 5)] == [False, True]


def test_an_alternative_is_praised_for_it_and_draws_fewer_complaints():
    weak = score(6, complaints=20)
    others = [score(9), score(9, complaints=5), score(9, praise=70, complaints=25), score(9, praise=9, complaints=2)]
    assert [verdicts.does_better(other, weak) for other in others] == [False, False, False, True]


def test_travellers_are_set_apart_only_beyond_chance():
    # The angles are 45 degrees and 0, and their error is half the root of 2 / 50.
    assert verdicts.apartness(Share(25, 50), Share(0, 50)) == pytest.approx(math.radians(45) / 0.1)
    assert verdicts.apartness(Share(13, 50), Share(7, 50)) is None
    assert verdicts.apartness(Share(4, 4), Share(0, 500)) is None
    assert verdicts.apartness(Share(50, 50), Share(0, 5)) is None
