"""The scores that ingest stored."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import bindparam, func, select

from recommender.directory.cities import City
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import Score, TravellerScore, Usual
from recommender.domain.standing import MIN_CITY_HOTELS
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotels, scores, traveller_scores

IN_CITY = select(hotels.c.id).where(hotels.c.city_id == bindparam("city"))

_SCORES = select(scores, hotels.c.city_id).join_from(scores, hotels)
_OF_ASPECT = _SCORES.where(scores.c.hotel_id.in_(IN_CITY), scores.c.aspect == bindparam("aspect"))
_OF_HOTELS = _SCORES.where(scores.c.hotel_id.in_(bindparam("hotels", expanding=True)))
_WARNINGS = _SCORES.where(scores.c.hotel_id.in_(IN_CITY), scores.c.watch_out)
_CITY_SUMS = (
    select(
        scores.c.aspect,
        *(func.sum(column).label(column.name) for column in scores.c["praise", "complaints", "reviews"]),
    )
    .where(scores.c.hotel_id.in_(IN_CITY), scores.c.aspect != OVERALL)
    .group_by(scores.c.aspect)
    .having(func.count() >= MIN_CITY_HOTELS)
)
_OF_TRAVELLER = select(traveller_scores).where(
    traveller_scores.c.hotel_id.in_(IN_CITY),
    traveller_scores.c.traveller == bindparam("traveller"),
    traveller_scores.c.aspect == bindparam("aspect"),
)


@remembered
def aspect_scores(data: Snapshot, city: City, aspect: str) -> dict[int, Score]:
    """By hotel."""
    usual = _usual_in(data, city.id).get(aspect)
    return {row.hotel_id: _score(row, usual) for row in data.rows(_OF_ASPECT, city=city.id, aspect=aspect)}


@remembered
def scores_by_traveller(data: Snapshot, city: City, aspect: str, traveller: str) -> dict[int, TravellerScore]:
    """By hotel. One is left out where these guests said nothing and do not differ from the rest."""
    return {
        row.hotel_id: TravellerScore(
            shift=row.shift, reviews=row.reviews, praise=row.praise, neutral=row.neutral, complaints=row.complaints
        )
        for row in data.rows(_OF_TRAVELLER, city=city.id, aspect=aspect, traveller=traveller)
    }


def hotel_scores(data: Snapshot, hotel_ids: Sequence[int]) -> dict[int, dict[str, Score]]:
    return _by_hotel_and_aspect(data, data.rows(_OF_HOTELS, hotels=hotel_ids))


@remembered
def warnings_in(data: Snapshot, city: City) -> dict[int, dict[str, Score]]:
    return _by_hotel_and_aspect(data, data.rows(_WARNINGS, city=city.id))


@remembered
def _usual_in(data: Snapshot, city_id: int) -> dict[str, Usual]:
    """By aspect."""
    return {
        row.aspect: Usual(praise=round(row.praise / row.reviews, 4), complaints=round(row.complaints / row.reviews, 4))
        for row in data.rows(_CITY_SUMS, city=city_id)
    }


def _by_hotel_and_aspect(data: Snapshot, rows: Iterable[Any]) -> dict[int, dict[str, Score]]:
    found: dict[int, dict[str, Score]] = {}
    for row in rows:
        found.setdefault(row.hotel_id, {})[row.aspect] = _score(row, _usual_in(data, row.city_id).get(row.aspect))
    return found


def _score(row: Any, usual: Usual | None) -> Score:
    return Score(
        score=row.score,
        margin=row.margin,
        standing=row.standing,
        reviews=row.reviews,
        praise=row.praise,
        neutral=row.neutral,
        complaints=row.complaints,
        trend=row.trend,
        trend_since=row.trend_since,
        lacking=row.lacking,
        watch_out=row.watch_out,
        usual=usual,
    )
