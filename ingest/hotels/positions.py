"""Coordinates that cannot be right."""

from collections.abc import Collection, Mapping
from statistics import median
from typing import NamedTuple

from ingest.hotels.addresses import Address
from ingest.hotels.gazetteer import SAME_CITY_KM
from recommender.domain.geometry import Point, km_between

MIN_NEIGHBOURS = 3
MOST_COMPARED = 100
STRAY_KM = 2.0
STRAY_GAPS = 3  # times the usual gap between neighbours, since rural postcodes are wide


class PlacedHotel(NamedTuple):
    id: int
    address: str | None
    postcode: str | None
    position: Point


def stray_hotels(hotels: Collection[PlacedHotel], centre: Point | None) -> set[int]:
    """Those of a city's hotels that are far from it or from the rest of their postcode, or on another's spot."""
    strays = _on_one_spot(hotels)
    districts: dict[str, dict[int, Point]] = {}
    for hotel in hotels:
        if centre and not hotel.position.is_within(SAME_CITY_KM, centre):
            strays.add(hotel.id)
        if hotel.postcode:
            districts.setdefault(hotel.postcode, {})[hotel.id] = hotel.position
    for position_of in districts.values():
        if len(position_of) > MIN_NEIGHBOURS:
            strays |= _far_from_the_rest(position_of)
    return strays


def _on_one_spot(hotels: Collection[PlacedHotel]) -> set[int]:
    """Hotels in different streets cannot be. A site gives them their district's point when it cannot find them."""
    sharing: dict[Point, list[PlacedHotel]] = {}
    for hotel in hotels:
        if hotel.address:
            sharing.setdefault(hotel.position, []).append(hotel)
    return {
        hotel.id for group in sharing.values() if len(group) > 1 and _are_in_other_streets(group) for hotel in group
    }


def _are_in_other_streets(hotels: list[PlacedHotel]) -> bool:
    first, *others = (Address(hotel.address or "", implied=set()) for hotel in hotels)
    return any(first.number != other.number and not first.is_on_the_street_of(other) for other in others)


def _far_from_the_rest(position_of: Mapping[int, Point]) -> set[int]:
    spots = {hotel_id: position.in_space() for hotel_id, position in position_of.items()}
    compared = list(spots)[:MOST_COMPARED]
    gaps = {
        hotel_id: min(km_between(spot, spots[other_id]) for other_id in compared if other_id != hotel_id)
        for hotel_id, spot in spots.items()
    }
    widest_usual = max(STRAY_KM, STRAY_GAPS * median(gaps.values()))
    return {hotel_id for hotel_id, gap in gaps.items() if gap > widest_usual}
