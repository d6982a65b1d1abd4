"""Which of a hotel's guests said what. Each count and each list is one selection from it, so the two cannot differ."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select

from recommender.directory.hotels import Hotel
from recommender.domain.reviews import Polarity
from recommender.owner.complaints import Remark, complaints_by_thing
from recommender.owner.periods import periods_of
from recommender.owner.things import Thing
from recommender.storage.netting import NET, nets_to
from recommender.storage.repeats import is_counted
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.spans import reading_of
from recommender.storage.tables import opinions, readings, reviews

SCORED, WRITTEN = "scored", "written"


class Selection(NamedTuple):
    """Some of a hotel's reviews. Each field that is given narrows it."""

    thing: str | None = None  # complained of
    aspect: str | None = None
    polarity: str = "negative"  # on the aspect
    period: str | None = None
    having: str | None = None  # SCORED or WRITTEN

    @property
    def side(self) -> Polarity:
        return Polarity[self.polarity.upper()]


class Guest(NamedTuple):
    month: int
    score: float | None
    wrote: bool


@dataclass(frozen=True)
class Evidence:
    guests: dict[int, Guest]  # by review
    things: dict[str, Thing]
    remarks: dict[str, list[Remark]]  # by thing
    verdicts: dict[tuple[str, Polarity], set[int]]  # the reviews that net to each side of each aspect
    periods: dict[str, range]

    def reviews(self, wanted: Selection) -> set[int]:
        found = {remark.review_id for remark in self.remarks.get(wanted.thing, ())} if wanted.thing else None
        if wanted.aspect:
            on_aspect = self.verdicts.get((wanted.aspect, wanted.side), set())
            found = on_aspect if found is None else found & on_aspect
        return {review for review in (self.guests if found is None else found) if self._fits(review, wanted)}

    def count(self, wanted: Selection) -> int:
        return len(self.reviews(wanted))

    def scores(self, wanted: Selection) -> list[float]:
        return [score for review in self.reviews(wanted) if (score := self.guests[review].score) is not None]

    def _fits(self, review: int, wanted: Selection) -> bool:
        guest = self.guests[review]
        if wanted.period and guest.month not in self.periods[wanted.period]:
            return False
        return (wanted.having != SCORED or guest.score is not None) and (wanted.having != WRITTEN or guest.wrote)


@remembered
def evidence_of(data: Snapshot, hotel: Hotel) -> Evidence:
    guests, complaints = _guests(data, hotel), complaints_by_thing(data, hotel)
    return Evidence(
        guests=guests,
        things={thing.id: thing for thing in complaints},
        remarks={thing.id: remarks for thing, remarks in complaints.items()},
        verdicts=_verdicts(data, hotel),
        periods=periods_of(guest.month for guest in guests.values()),
    )


def _guests(data: Snapshot, hotel: Hotel) -> dict[int, Guest]:
    own = select(reviews.c.hotel_id, reviews.c.id.label("review_id"), *reviews.c["month", "score"])
    counted = own.where(reviews.c.hotel_id == hotel.id, ~reviews.c.is_repeat).subquery()
    rows = data.rows(select(counted, readings.c.tone).outerjoin_from(counted, readings, reading_of(counted)))
    return {row.review_id: Guest(row.month, row.score, wrote=row.tone is not None) for row in rows}


def _verdicts(data: Snapshot, hotel: Hotel) -> dict[tuple[str, Polarity], set[int]]:
    keys = opinions.c["aspect", "review_id"]
    said = opinions.c.hotel_id == hotel.id, opinions.c.aspect.is_not(None), is_counted(opinions.c.review_id)
    sides = (nets_to(NET, side).label(side.name) for side in Polarity)
    found = defaultdict(set)
    for row in data.rows(select(*keys, *sides).where(*said).group_by(*keys)):
        found[row.aspect, next(side for side in Polarity if getattr(row, side.name))].add(row.review_id)
    return dict(found)
