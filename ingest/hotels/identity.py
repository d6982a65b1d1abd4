"""Finding the known hotels that a description may be of, without comparing it with them all."""

import math
from collections.abc import Hashable, Iterator
from itertools import product

from ingest.hotels.descriptions import Description
from ingest.hotels.matches import Match, match_strength

RARE_STEM = 8  # hotels of a city; a word that more of them share says nothing of any
FEW_NAMESAKES = 30  # of more, only those in the same city are compared, or then those on the same spot
SQUARE_DEGREES = 0.002
PLACES_SHOWN = 3


class AmbiguousHotelError(Exception):
    pass


class HotelIndex:
    def __init__(self) -> None:
        self.hotels: dict[int, dict[Description, int]] = {}  # each description with the first source that gave it
        self._by_key: dict[Hashable, list[int]] = {}

    def add(self, hotel_id: int, description: Description, source_id: int) -> None:
        known = self.hotels.setdefault(hotel_id, {})
        if description in known:
            return
        known[description] = source_id
        city = description.city.id if description.city.is_known else None
        names = set(_name_keys(description))
        in_city = [(city, key) for key in (*names, *description.spelt.stems)]
        on_spot = product(names, _spots(description))
        for key in (*names, *in_city, *on_spot, *filter(None, [description.page_key])):
            having = self._by_key.setdefault(key, [])
            if hotel_id not in having[-1:]:
                having.append(hotel_id)

    def matches(self, description: Description, source_id: int) -> list[Match]:
        """Sure and doubtful ones, strongest first."""
        found = [
            Match(hotel_id, strength)
            for hotel_id in sorted(self._candidates(description))
            if (strength := match_strength(description, source_id, self.hotels[hotel_id]))
        ]
        return sorted(found, key=lambda match: match.strength, reverse=True)

    def surest(self, name: str, matches: list[Match]) -> int | None:
        """It raises AmbiguousHotelError where nothing chooses between several."""
        if not matches or not matches[0].strength.is_sure:
            return None
        best = [match.hotel_id for match in matches if match.strength == matches[0].strength]
        if len(best) == 1 or matches[0].strength.is_same_door:
            return best[0]
        firsts = (next(iter(self.hotels[hotel_id])) for hotel_id in best[:PLACES_SHOWN])
        places = "; ".join(first.address or first.city.name for first in firsts)
        raise AmbiguousHotelError(
            f"{len(best)} hotels are named {name} ({places}), and it gives no city or address to choose by"
        )

    def _candidates(self, description: Description) -> set[int]:
        city = description.city.id if description.city.is_known else None
        found = self._having(description.page_key)
        for key in set(_name_keys(description)):
            if len(self._by_key.get((city, key), ())) > FEW_NAMESAKES and description.is_pinned:
                found.update(*(self._having((key, spot)) for spot in _spots(description, reach=1)))
            elif city:
                found |= self._having((city, key)) | self._having((None, key)) | self._having(key, FEW_NAMESAKES)
            else:
                found |= self._having(key)
        return found.union(*(self._having((city, stem), RARE_STEM) for stem in description.spelt.stems))

    def _having(self, key: Hashable, at_most: float = math.inf) -> set[int]:
        hotel_ids = self._by_key.get(key, [])
        return set(hotel_ids) if len(hotel_ids) <= at_most else set()


def _spots(description: Description, reach: int = 0) -> Iterator[Hashable]:
    """Its house number and its square on the map, which narrow down a name that a whole crowd shares."""
    if address := description.street_address:
        yield address.number or address.words
    if description.position:
        north, east = (round(degrees / SQUARE_DEGREES) for degrees in description.position)
        yield from product(range(north - reach, north + reach + 1), range(east - reach, east + reach + 1))


def _name_keys(description: Description) -> Iterator[Hashable]:
    name = description.spelt
    yield from (f"={spelling}" for spelling in (*name.spellings, name.plain))
    yield name.bare
    yield from name.heads
