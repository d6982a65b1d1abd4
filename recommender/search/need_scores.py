"""Where a need puts a hotel in a ranking. Every hotel that has it is above every unknown, and those above the rest."""

from recommender.directory.cities import City
from recommender.directory.needs import SILENCE, NeedTally, need_tallies
from recommender.directory.scores import aspect_scores
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import Score
from recommender.storage.snapshot import Snapshot, remembered

LACKS_FROM, UNKNOWN_FROM, HAS_FROM = 2.0, 5.5, 7.0
HINT = 0.4  # for an unknown, toward the side that more guests are on
PRIOR_VOTES, PRIOR_DOUBT = 5, 0.75  # imagined guests, who like it a little less than they like the hotel
VOTE_MARGIN = 5  # of a single guest's word


@remembered
def need_scores(data: Snapshot, city: City, need_id: str) -> dict[int, Score]:
    """By hotel."""
    tallies, overall = need_tallies(data, city, need_id), aspect_scores(data, city, OVERALL)
    return {hotel_id: need_score(tallies.get(hotel_id, SILENCE), level) for hotel_id, level in overall.items()}


def need_score(tally: NeedTally, overall: Score) -> Score:
    """It has no standing, since "better than the hotels that nobody spoke of" would say nothing."""
    return Score(
        score=_points(tally, level=overall.score / 10),
        margin=round(VOTE_MARGIN / (tally.has + tally.lacks + 1) ** 0.5, 2),
        standing=None,
        reviews=overall.reviews,
        praise=tally.praise,
        neutral=tally.has - tally.praise - tally.complaints,
        complaints=tally.complaints,
        lacking=tally.status == "lacks",
    )


def _points(tally: NeedTally, level: float) -> float:
    """From 7 to 10 by the share of praise, where it has it. Otherwise its `level`, 0 to 1, orders it within a band."""
    if tally.status == "has":
        liked = (tally.praise + PRIOR_VOTES * PRIOR_DOUBT * level) / (tally.praise + tally.complaints + PRIOR_VOTES)
        return HAS_FROM + (10 - HAS_FROM) * liked
    if tally.status == "lacks":
        return LACKS_FROM + level
    return UNKNOWN_FROM + level + HINT * ((tally.has > tally.lacks) - (tally.has < tally.lacks))
