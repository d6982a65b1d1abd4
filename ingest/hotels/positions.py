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
    for ids in districts.values():
        if len(ids) > MIN_NEIGHBOURS:
            gap = {i: min(position_of[i].km_to(position_of[j]) for j in ids[:MOST_COMPARED] if j != i) for i in ids}
            strays |= {i for i in ids if gap[i] > max(STRAY_KM, STRAY_GAPS * median(gap.values()))}
    return strays
