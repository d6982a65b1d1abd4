"""A hotel over time."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from recommender.directory.hotels import Hotel
from recommender.domain.months import MONTHS_IN_QUARTER, quarter_start
from recommender.domain.recency import charted_quarters
from recommender.hotel.guest_scores import count_reviews, guest_score
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import review_counts, tallies


@dataclass(frozen=True)
class Tally:
    praise: int
    complaints: int


@dataclass(frozen=True)
class Quarter:
    start: date
    reviews: int
    scored: int  # those of them with a guest score
    guest_score: float | None
    aspects: dict[str, Tally]


def quarters(data: Snapshot, hotel: Hotel) -> list[Quarter]:
    """Oldest first, up to the last that has a review (a stray date apart), and without gaps."""
    rows = count_reviews(data, hotel, review_counts.c.month)
    said, found = _tallies(data, hotel), []
    for number in charted_quarters({row.month: row.reviews for row in rows}):
        given = guest_score([row for row in rows if row.month // MONTHS_IN_QUARTER == number])
        found.append(Quarter(quarter_start(number), given.reviews, given.scored, given.mean, said[number]))
    return found


def _tallies(data: Snapshot, hotel: Hotel) -> defaultdict[int, dict[str, Tally]]:
    """By quarter and aspect."""
    keys = (tallies.c.month // MONTHS_IN_QUARTER).label("quarter"), tallies.c.aspect
    sums = (func.sum(column).label(column.name) for column in tallies.c["praise", "complaints"])
    found: defaultdict[int, dict[str, Tally]] = defaultdict(dict)
    for row in data.rows(select(*keys, *sums).where(tallies.c.hotel_id == hotel.id).group_by(*keys)):
        found[row.quarter][row.aspect] = Tally(praise=row.praise, complaints=row.complaints)
    return found
