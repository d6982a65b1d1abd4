"""The needs that can be wished for, and what guests said of each at a hotel."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from sqlalchemy import bindparam, select

from recommender.directory.aspects import aspect_named
from recommender.directory.cities import City
from recommender.directory.scores import IN_CITY
from recommender.domain.answers import About
from recommender.domain.errors import UnknownSubjectError, UserError
from recommender.domain.needs import Listed, NeedStatus
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotel_needs, needs

NOT_READ = "This database has no needs yet, since an earlier release read it. Run `staymatch ingest --refit`."

_IN_CITY = select(hotel_needs).where(hotel_needs.c.hotel_id.in_(IN_CITY), hotel_needs.c.need == bindparam("need"))
_OF_HOTELS = select(hotel_needs).where(
    hotel_needs.c.hotel_id.in_(bindparam("hotels", expanding=True)),
    hotel_needs.c.need.in_(bindparam("needs", expanding=True)),
)


@dataclass(frozen=True)
class NeedInfo:
    id: str
    label: str
    group: str
    confirm: Annotated[bool, About("It is worth confirming with the hotel.")]
    words: Annotated[list[str], About("What a wish in words may call it.")]
    former_ids: Annotated[list[str], About("Other ids that a search takes for it.")]


@dataclass(frozen=True)
class Needs:
    needs: list[NeedInfo]


class NeedTally(NamedTuple):
    """The defaults are those of a need that no guest or listing mentioned."""

    status: NeedStatus = "unknown"
    has: int = 0
    lacks: int = 0
    praise: int = 0
    complaints: int = 0
    criticised: bool = False
    latest: datetime.date | None = None
    listed: Listed | None = None


SILENCE = NeedTally()


@remembered
def all_needs(data: Snapshot) -> dict[str, NeedInfo]:
    """In the catalogue's order."""
    query = select(*(column for column in needs.c if column is not needs.c.place)).order_by(needs.c.place)
    return {row.id: NeedInfo(**row._asdict()) for row in data.rows(query)}


def need_named(data: Snapshot, name: str) -> NeedInfo | None:
    """By its id or its label, or else by a former id."""
    wanted, known = fold(name), all_needs(data).values()
    named = (need for need in known if wanted in (fold(need.id), fold(need.label)))
    formerly = (need for need in known if wanted in map(fold, need.former_ids))
    return next(named, None) or next(formerly, None)


def need_called(data: Snapshot, term: str) -> NeedInfo | None:
    """By one of the words that a traveller may use for it."""
    return next((need for need in all_needs(data).values() if term in need.words), None)


def is_only_a_need(data: Snapshot, name: str) -> bool:
    """Such as `lift`, in an old link to an aspect that clustering no longer finds."""
    return aspect_named(data, name) is None and need_named(data, name) is not None


def find_need(data: Snapshot, name: str) -> NeedInfo:
    if need := need_named(data, name):
        return need
    if not (known := all_needs(data)):
        raise UserError(NOT_READ)
    raise UnknownSubjectError(f"There is no need '{name[:50]}'. Choose from {', '.join(sorted(known))}.", name)


@remembered
def need_tallies(data: Snapshot, city: City, need_id: str) -> dict[int, NeedTally]:
    """By hotel. One is left out where no guest or listing mentioned it."""
    return {row.hotel_id: _tally(row) for row in data.rows(_IN_CITY, city=city.id, need=need_id)}


def hotel_tallies(
    data: Snapshot, hotel_ids: Sequence[int], need_ids: Sequence[str]
) -> dict[tuple[int, str], NeedTally]:
    """By hotel and need."""
    return {(row.hotel_id, row.need): _tally(row) for row in data.rows(_OF_HOTELS, hotels=hotel_ids, needs=need_ids)}


def _tally(row: Any) -> NeedTally:
    return NeedTally(**{name: getattr(row, name) for name in NeedTally._fields})
