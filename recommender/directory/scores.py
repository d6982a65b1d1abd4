"""A city's hotels' scores on one wish: stored ones for an aspect, worked out here for a specific thing."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select

from recommender.directory.hotels import City, hotels_in
from recommender.domain.reviews import OVERALL
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotels, scores, term_tallies, traveller_scores
from recommender.wishes.wish import Wish

THIN_MENTIONS = 5
NOTICEABLE = 0.3
MIN_CITY_HOTELS = 5  # a standing among fewer says nothing

# A thing's score starts from "probably not there" and is outvoted by the guests who name it.
THING_UNKNOWN, THING_PRIOR_VOTES, THING_COMPLAINT_VOTE = 5.0, 3, 2.0
THING_LEVEL_WEIGHT = 0.1

TRENDS = {1: "improving", 0: None, -1: "declining"}


class Score(NamedTuple):
    score: float
    margin: float
    standing: float | None
    praise: int
    neutral: int
    complaints: int
    trend: int
    lacking: bool
    watch_out: bool

    @property
    def mentions(self) -> int:
        return self.praise + self.neutral + self.complaints

    def as_json(self) -> dict[str, Any]:
        return {
            "score": round(self.score, 3),
            "margin": self.margin,
            "standing": self.standing,
            "praise": self.praise,
            "neutral": self.neutral,
            "complaints": self.complaints,
            "trend": TRENDS[self.trend],
            "lacking": self.lacking,
            "thin": self.mentions < THIN_MENTIONS,
        }


def clearly_better(one: Score, other: Score) -> bool:
    """By more than their uncertainty allows, and by enough to notice."""
    return one.score - other.score > max(math.hypot(one.margin, other.margin), NOTICEABLE)


class Shift(NamedTuple):
    """How one type of traveller's verdict differs from everyone's."""

    shift: float
    praise: int
    neutral: int
    complaints: int


_IN_CITY = select(hotels.c.id).where(hotels.c.city_id == bindparam("city"))
_SCORES = select(*scores.c["hotel_id", *Score._fields]).where(
    scores.c.hotel_id.in_(_IN_CITY), scores.c.aspect == bindparam("aspect")
)
_SHIFTS = select(*traveller_scores.c["hotel_id", *Shift._fields]).where(
    traveller_scores.c.hotel_id.in_(_IN_CITY),
    traveller_scores.c.traveller == bindparam("traveller"),
    traveller_scores.c.aspect == bindparam("aspect"),
)
_EVERY_ASPECT = select(*scores.c["hotel_id", "aspect", *Score._fields])
_OF_HOTELS = _EVERY_ASPECT.where(scores.c.hotel_id.in_(bindparam("hotels", expanding=True)))
_WARNINGS = _EVERY_ASPECT.where(scores.c.hotel_id.in_(_IN_CITY), scores.c.watch_out)


def wish_scores(data: Snapshot, city: City, wish: Wish, travellers: Sequence[str] = ()) -> dict[int, Score]:
    if wish.terms:
        return _thing_scores(data, city, wish.terms)
    return (
        _traveller_scores(data, city, wish.id, tuple(travellers)) if travellers else aspect_scores(data, city, wish.id)
    )


@remembered
def aspect_scores(data: Snapshot, city: City, aspect: str) -> dict[int, Score]:
    return {row[0]: Score._make(row[1:]) for row in data.rows(_SCORES, city=city.id, aspect=aspect)}


@remembered
def shifts(data: Snapshot, city: City, aspect: str, traveller: str) -> dict[int, Shift]:
    rows = data.rows(_SHIFTS, city=city.id, aspect=aspect, traveller=traveller)
    return {row[0]: Shift._make(row[1:]) for row in rows}


def hotel_scores(data: Snapshot, hotel_ids: Sequence[int]) -> dict[int, dict[str, Score]]:
    return _by_hotel_and_aspect(data.rows(_OF_HOTELS, hotels=hotel_ids))


@remembered
def warnings_in(data: Snapshot, city: City) -> dict[int, dict[str, Score]]:
    return _by_hotel_and_aspect(data.rows(_WARNINGS, city=city.id))


def _by_hotel_and_aspect(rows: Sequence[Any]) -> dict[int, dict[str, Score]]:
    found: dict[int, dict[str, Score]] = {}
    for row in rows:
        found.setdefault(row[0], {})[row[1]] = Score._make(row[2:])
    return found


@remembered
def _traveller_scores(data: Snapshot, city: City, aspect: str, travellers: tuple[str, ...]) -> dict[int, Score]:
    """Party and purpose describe overlapping guests, so their shifts are averaged."""
    tables = [shifts(data, city, aspect, traveller) for traveller in travellers]
    shifted = {}
    for hotel, score in aspect_scores(data, city, aspect).items():
        shift = sum(table[hotel].shift for table in tables if hotel in table) / len(tables)
        shifted[hotel] = score._replace(score=min(max(score.score + shift, 0), 10))
    return _with_standings(shifted)


@remembered
def _thing_scores(data: Snapshot, city: City, terms: tuple[str, ...]) -> dict[int, Score]:
    query = (
        select(term_tallies.c.hotel_id, func.sum(term_tallies.c.praise), func.sum(term_tallies.c.complaints))
        .where(term_tallies.c.hotel_id.in_(_IN_CITY), term_tallies.c.term.in_(terms))
        .group_by(term_tallies.c.hotel_id)
    )
    said = {hotel: (praise, complaints) for hotel, praise, complaints in data.rows(query, city=city.id)}
    overall, found = aspect_scores(data, city, OVERALL), {}
    for hotel in hotels_in(data, city):
        praise, complaints = said.get(hotel, (0, 0))
        votes = praise + complaints + THING_PRIOR_VOTES
        voice = (10 * praise + THING_COMPLAINT_VOTE * complaints + THING_UNKNOWN * THING_PRIOR_VOTES) / votes
        score = voice + THING_LEVEL_WEIGHT * (overall[hotel].score - voice)
        found[hotel] = Score(score, round(5 / votes**0.5, 2), None, praise, 0, complaints, 0, not praise, False)
    return _with_standings(found)


def _with_standings(found: dict[int, Score]) -> dict[int, Score]:
    if len(found) < MIN_CITY_HOTELS:
        return found
    ordered = sorted(score.score for score in found.values())
    return {
        hotel: score._replace(standing=round(bisect_left(ordered, score.score) / (len(ordered) - 1), 4))
        for hotel, score in found.items()
    }
