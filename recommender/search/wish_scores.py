"""A city's hotels' scores on one wish: stored for an aspect, shifted for a traveller, worked out for a thing."""

from collections.abc import Sequence

from sqlalchemy import func, select

from recommender.directory.cities import City
from recommender.directory.hotels import hotels_in
from recommender.directory.scores import IN_CITY, aspect_scores, scores_by_traveller
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import Score
from recommender.domain.standing import standings
from recommender.search.need_scores import need_scores
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import term_tallies
from recommender.wishes.wish import Wish

# A thing's score starts from "probably not there" and is outvoted by the guests who name it.
THING_UNKNOWN, THING_PRIOR_VOTES, THING_COMPLAINT_VOTE = 5.0, 3, 2.0
THING_LEVEL_WEIGHT = 0.1
THING_VOTE_MARGIN = 5  # of a single vote


def wish_scores(data: Snapshot, city: City, wish: Wish, travellers: Sequence[str] = ()) -> dict[int, Score]:
    """By hotel."""
    if wish.need:
        return need_scores(data, city, wish.need.id)
    if wish.terms:
        return _thing_scores(data, city, wish.terms)
    if travellers:
        return _shifted_scores(data, city, wish.id, tuple(travellers))
    return aspect_scores(data, city, wish.id)


def thing_score(praise: int, complaints: int, overall: Score) -> Score:
    """Three votes of 5, one of 10 for each praise and one of 2 for each complaint. The level has a tenth of the say."""
    votes = praise + complaints + THING_PRIOR_VOTES
    voice = (10 * praise + THING_COMPLAINT_VOTE * complaints + THING_UNKNOWN * THING_PRIOR_VOTES) / votes
    return Score(
        score=voice + THING_LEVEL_WEIGHT * (overall.score - voice),
        margin=round(THING_VOTE_MARGIN / votes**0.5, 2),
        standing=None,
        reviews=overall.reviews,
        praise=praise,
        complaints=complaints,
    )


@remembered
def _thing_scores(data: Snapshot, city: City, terms: tuple[str, ...]) -> dict[int, Score]:
    sums = (func.sum(column).label(column.name) for column in term_tallies.c["praise", "complaints"])
    query = (
        select(term_tallies.c.hotel_id, *sums)
        .where(term_tallies.c.hotel_id.in_(IN_CITY), term_tallies.c.term.in_(terms))
        .group_by(term_tallies.c.hotel_id)
    )
    rows, overall = data.rows(query, city=city.id), aspect_scores(data, city, OVERALL)
    named = {row.hotel_id: thing_score(row.praise, row.complaints, overall[row.hotel_id]) for row in rows}
    return _with_standings(
        {hotel_id: named.get(hotel_id) or thing_score(0, 0, overall[hotel_id]) for hotel_id in hotels_in(data, city)}
    )


@remembered
def _shifted_scores(data: Snapshot, city: City, aspect: str, travellers: tuple[str, ...]) -> dict[int, Score]:
    """Party and purpose describe overlapping guests, so their shifts are averaged."""
    tables = [scores_by_traveller(data, city, aspect, traveller) for traveller in travellers]
    shifted = {}
    for hotel_id, score in aspect_scores(data, city, aspect).items():
        shift = sum(table[hotel_id].shift for table in tables if hotel_id in table) / len(tables)
        shifted[hotel_id] = score._replace(score=min(max(score.score + shift, 0), 10))
    return _with_standings(shifted)


def _with_standings(scores: dict[int, Score]) -> dict[int, Score]:
    stood = zip(scores, standings([score.score for score in scores.values()]), strict=True)
    return {hotel_id: scores[hotel_id]._replace(standing=standing) for hotel_id, standing in stood}
