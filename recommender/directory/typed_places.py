"""Finding the one place that was typed into the Where box, or refusing with the places that it could be."""

from collections.abc import Iterable, Iterator
from itertools import islice

from recommender.directory.cities import find_city
from recommender.directory.meant_places import meant_places
from recommender.directory.named_places import distant_towns, only_place
from recommender.directory.place_index import KnownPlace, place_index
from recommender.directory.place_wording import wording
from recommender.directory.places import Place, places_starting
from recommender.directory.regions import is_a_region, is_in_region
from recommender.domain.errors import UserError
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot

SUGGESTIONS = 6
LARGE_TOWN_RANK = 75  # 100,000 people
MOST_WORDS = 8  # in which to look for a part that is a place

UNKNOWN = "We do not know a place called “{}”."
AMBIGUOUS = "“{}” could be more than one place."
TOO_WIDE = "“{}” is too large an area to search."


class UnknownPlaceError(UserError):
    def __init__(self, typed: str, suggestions: Iterable[Place], message: str = UNKNOWN) -> None:
        super().__init__(message.format(typed))
        self.typed = typed
        self.suggestions = list(islice(dict.fromkeys(suggestions), SUGGESTIONS))


def find_place(data: Snapshot, typed: str, city_id: int | None = None) -> Place:
    """`city_id` is the city on show, which settles "the airport". A place of the kind "city" is named by its label."""
    try:
        city = find_city(data, typed)
        lat, lng = city.centre or (0, 0)
        return Place(city.label, "city", "", lat, lng, covered=True)
    except UserError:
        found = meant_places(data, typed, city_id) or meant_places(data, typed, city_id, misspelt=True)
    if not found and is_a_region(typed):
        cities = place_index(data).city_by_id.values()
        raise UnknownPlaceError(
            typed, (Place.of(city) for city in cities if is_in_region(city.within, typed)), TOO_WIDE
        )
    if not found:
        begun = places_starting(data, typed, SUGGESTIONS)
        if begun and begun[0].covered and wording(typed).own and (len(begun) == 1 or begun[0].kind == "city"):
            return begun[0]
        raise UnknownPlaceError(typed, [*begun, *map(Place.of, _near_misses(data, typed, city_id))])
    if found[0].kind == "town":
        return _town_unless_in_doubt(data, typed, found[0])
    if only := only_place(found):
        return Place.of(only)
    raise UnknownPlaceError(typed, (Place.of(place) for place in found if place.rank == found[0].rank), AMBIGUOUS)


def _town_unless_in_doubt(data: Snapshot, typed: str, town: KnownPlace) -> Place:
    """Oxford is a town. Kew is a small one in Australia, and more likely Kew Gardens."""
    own = wording(typed).own
    namesakes = place_index(data).entries.get(own, []) if own else []
    elsewhere = [entry.place for entry in namesakes if entry.place.kind != "airport"]
    if elsewhere and town.rank > LARGE_TOWN_RANK:
        raise UnknownPlaceError(typed, map(Place.of, [*elsewhere, town]), AMBIGUOUS)
    return Place.of(town)


def _near_misses(data: Snapshot, typed: str, city_id: int | None) -> Iterator[KnownPlace]:
    """What its longest parts mean, such as both halves of "Eiffel Tower London"."""
    words = typed.replace(",", " ").split()[:MOST_WORDS]
    for size in range(len(words) - 1, 0, -1):
        for start in range(len(words) - size + 1):
            part = " ".join(words[start : start + size])
            if wording(part).own:
                yield from (place for place in meant_places(data, part, city_id) if place.city_id)
                towns = distant_towns(data, part)[:1] if start == 0 else []
                yield from (town for town in towns if fold(town.name) == fold(part))
