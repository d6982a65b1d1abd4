"""Points on the globe."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from recommender.domain.errors import UserError

EARTH_RADIUS_KM = 6371.0088
KM_PER_DEGREE = math.radians(EARTH_RADIUS_KM)

InSpace = tuple[float, float, float]  # on a globe of diameter 1, where distances need little trigonometry


class Point(NamedTuple):
    lat: float
    lng: float

    @classmethod
    def parse(cls, text: str) -> "Point":
        try:
            lat, lng = map(float, text.split(","))
        except ValueError:
            raise UserError("A position is LAT,LNG, such as 51.507,-0.128.") from None
        if not (-90 <= lat <= 90 and -180 <= lng <= 180):
            raise UserError("Latitude must be a number from -90 to 90, and longitude from -180 to 180.")
        return cls(lat, lng)

    def km_to(self, other: "Point") -> float:
        """Great-circle distance, so it is right across the date line."""
        return km_between(self.in_space(), other.in_space())

    def in_space(self) -> InSpace:
        lat, lng = math.radians(self.lat), math.radians(self.lng)
        return math.cos(lat) * math.cos(lng) / 2, math.cos(lat) * math.sin(lng) / 2, math.sin(lat) / 2

    def is_within(self, km: float, other: "Point") -> bool:
        return abs(self.lat - other.lat) * KM_PER_DEGREE <= km and self.km_to(other) <= km


def km_between(one: InSpace, other: InSpace) -> float:
    chord = math.dist(one, other)
    return 2 * EARTH_RADIUS_KM * math.asin(chord if chord < 1 else 1)


def point(lat: float | None, lng: float | None) -> Point | None:
    return None if lat is None or lng is None else Point(lat, lng)


def middle(points: Sequence[Point]) -> Point:
    """The median, which one misplaced hotel does not move. Longitudes are measured from the first point's."""
    origin = points[0].lng
    lats = sorted(spot.lat for spot in points)
    offsets = sorted((spot.lng - origin + 180) % 360 - 180 for spot in points)
    return Point(lats[len(lats) // 2], (origin + offsets[len(offsets) // 2] + 180) % 360 - 180)
