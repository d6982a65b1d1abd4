"""A must for a need keeps the hotels that have it, and tells those that lack it from those where it is unknown."""

from collections.abc import Iterator, Sequence

from recommender.directory.needs import SILENCE, need_tallies
from recommender.search.area import Area
from recommender.search.conditions import Condition
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish


def need_conditions(data: Snapshot, area: Area, wishes: Sequence[Wish]) -> Iterator[Condition]:
    for wish in wishes:
        if wish.must and wish.need:
            tallies = {city.id: need_tallies(data, city, wish.need.id) for city in area.cities}
            hotels = (candidate.hotel for candidate in area.candidates)
            statuses = [tallies[hotel.city.id].get(hotel.id, SILENCE).status for hotel in hotels]
            yield Condition(
                wish.id,
                f"Make {wish.label} important, not a must",
                failing={number for number, status in enumerate(statuses) if status != "has"},
                unknown={number for number, status in enumerate(statuses) if status == "unknown"},
            )


def left_out_as_unknown(need_musts: Sequence[Condition], others: Sequence[Condition]) -> set[int]:
    """The candidates that fail a must for want of evidence, and fail nothing for any other reason."""
    unknown = {number for must in need_musts for number in must.unknown}
    lacking = (must.failing - must.unknown for must in need_musts)
    return unknown.difference(*lacking, *(condition.failing for condition in others))
