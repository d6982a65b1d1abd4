import subprocess
import sys

import pytest

from recommender.domain.phrases import standing_phrase
from recommender.domain.scores import Score
from recommender.domain.standing import standings
from recommender.search.conditions import meets
from recommender.search.wish_scores import thing_score
from recommender.wishes.wish import OVERALL_WISH, Wish
from tests.support import ROOT


def score(value=8.0, standing=None, reviews=50, **figures):
    return Score(value, margin=0.3, standing=standing, reviews=reviews, **figures)


def test_a_standing_is_the_share_of_the_others_beaten():
    assert standings([9, 5, 7, 7, 8]) == [1, 0, 0.25, 0.25, 0.75]
    assert standings([9, 5, 7, 8]) == [None] * 4


def test_a_search_loads_neither_numpy_nor_the_schema_builder():
    code = "import sys, staymatch.commands.recommend; print({'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"


def test_the_overall_score_rests_on_reviews_and_an_aspects_on_mentions():
    overall, bed = (wish.describe(score(standing=1)) for wish in (OVERALL_WISH, Wish("bed", "Bed", "better")))
    assert (overall.thin, standing_phrase(overall, "Paris")) == (False, "the best in Paris")
    assert (bed.thin, standing_phrase(bed, "Paris")) == (True, "the score is a guess")
    assert OVERALL_WISH.describe(score(reviews=4)).thin


def test_a_things_score_is_a_vote():
    # The voice is (6 x 10 + 1 x 2 + 3 x 5) / 10 = 7.7.
    assert thing_score(praise=6, complaints=1, overall=score(8.7)).score == pytest.approx(7.8)
    assert not thing_score(praise=0, complaints=0, overall=score()).lacking


@pytest.mark.parametrize(
    ("reviews", "praise", "complaints", "passes"),
    [(50, 0, 0, False), (50, 0, 3, False), (50, 1, 0, False), (5, 1, 0, True), (50, 2, 4, True), (50, 2, 5, False)],
)
def test_a_must_needs_praise_however_good_the_score(reviews, praise, complaints, passes):
    best_in_town = score(9.5, standing=1, reviews=reviews, praise=praise, complaints=complaints)
    assert meets(Wish("quiet", "Quiet", "quieter", must=True), best_in_town) == passes
