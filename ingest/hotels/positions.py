"""Coordinates that cannot be right."""

from collections.abc import Iterable, Mapping
from statistics import median

from ingest.hotels.gazetteer import SAME_CITY_KM
from ingest.hotels.identity import Hotel
from recommender.domain.geometry import Point

MIN_NEIGHBOURS = 3
MOST_COMPARED = 100
STRAY_KM = 2.0
STRAY_GAPS = 3  # times the usual gap between neighbours, since rural postcodes are wide


def stray_hotels(hotels: Iterable[Hotel], position_of: Mapping[int, Point]) -> set[int]:
    """Hotels that are far from the rest of their postcode, or from their own city."""
    strays = set()
    districts: dict[tuple[int, str], list[int]] = {}
    for hotel in hotels:
        if position := position_of.get(hotel.id):
            if hotel.city.centre and not position.is_within(SAME_CITY_KM, hotel.city.centre):
                strays.add(hotel.id)
            if hotel.postcode:
                districts.setdefault((hotel.city.id, hotel.postcode), []).append(hotel.id)
    for hotel_ids in districts.values():
        if len(hotel_ids) > MIN_NEIGHBOURS:
            strays |= _far_from_the_rest({hotel_id: position_of[hotel_id] for hotel_id in hotel_ids})
    return strays


def _far_from_the_rest(position_of: Mapping[int, Point]) -> set[int]:
    compared = list(position_of)[:MOST_COMPARED]
    gaps = {
        hotel_id: min(position.km_to(position_of[other_id]) for other_id in compared if other_id != hotel_id)
        for hotel_id, position in position_of.items()
    }
    widest_usual = max(STRAY_KM, STRAY_GAPS * median(gaps.values()))
    return {hotel_id for hotel_id, gap in gaps.items() if gap > widest_usual}
