"""How far away a hotel is, said no more exactly than is known."""

from recommender.directory.hotels import HotelFacts
from recommender.domain.phrases import distance_phrase

ROUGH_KM = 1  # what rounding a position to two decimals can hide


def away_phrase(hotel: HotelFacts, km: float | None, origin: str = "", is_rough: bool = False) -> str:
    """Such as "850 m away", or with an origin "850 m from the centre". `is_rough` is said of the origin."""
    if hotel.lat is None or km is None:
        return "not on the map"
    if hotel.approximate:
        return "position uncertain"
    if is_rough and km < ROUGH_KM:
        return f"within about {ROUGH_KM} km{origin and ' of ' + origin}"
    length = f"about {km:,.0f} km" if is_rough else distance_phrase(km)
    return f"{length} {'from ' + origin if origin else 'away'}"
