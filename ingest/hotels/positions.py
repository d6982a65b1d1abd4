"""Coordinates that cannot be right."""

from collections.abc import Iterable, Mapping
from statistics import median

from ingest.hotels.gazetteer import SAME_CITY_KM
from ingest.hotels.identity import Hotel
from recommender.geo import Point, middle

MIN_NEIGHBOURS = 2
STRAY_KM = 2.0
STRAY_SPREADS = 5  # rural postcodes are wide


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
            centre = middle([position_of[i] for i in ids])
            distance = {i: position_of[i].km_to(centre) for i in ids}
            limit = max(STRAY_KM, STRAY_SPREADS * median(distance.values()))
            strays |= {i for i in ids if distance[i] > limit}
    return strays
