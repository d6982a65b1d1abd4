"""What a whole line of typing can mean as a place: "Eiffel Tower Paris", "central London", "Paris, Texas"."""

from collections.abc import Iterator

from recommender.directory.named_places import BY_THE_KIND, covered_places, distant_towns
from recommender.directory.place_index import KnownPlace, place_index
from recommender.directory.place_wording import wording
from recommender.directory.regions import is_a_region, is_in_region
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot

LONGEST_REGION = 4  # words


def meant_places(data: Snapshot, typed: str, city_id: int | None, misspelt: bool = False) -> list[KnownPlace]:
    """Those that fit equally well, the best known first. `city_id` tells namesakes apart where no city is typed."""
    return next(filter(None, _meanings(data, fold(typed), city_id, misspelt)), [])


def _meanings(data: Snapshot, said: str, city_id: int | None, misspelt: bool) -> Iterator[list[KnownPlace]]:
    """The surest first."""
    words, name = said.split(), wording(said)
    if cut := next((cut for cut in range(1, len(words))[-LONGEST_REGION:] if is_a_region(" ".join(words[cut:]))), 0):
        for found in _meanings(data, " ".join(words[:cut]), city_id, misspelt):
            yield [place for place in found if is_in_region(_region_of(data, place), " ".join(words[cut:]))]
    if words[:1] == ["central"]:  # but Amsterdam Central is its station
        yield [place for place in covered_places(data, " ".join(words[1:]), city_id) if place.kind == "city"]
    covered = covered_places(data, said, city_id, misspelt)
    towns = [] if not name.own and name.kinds <= BY_THE_KIND else distant_towns(data, said)  # Hawaii has an Airport
    if is_a_region(said):  # France is not the Stade de France
        covered = [place for place in covered if place.kind != "sight"]
    yield towns if towns and all(place.kind == "airport" for place in covered) else covered
    if name.kinds == {"airport"} and name.own:
        airports = place_index(data).airports
        yield [airport for airport in airports if set(name.own.split()) <= set(fold(airport.name).split())]
    if name.kinds <= {"city", "centre"}:
        yield distant_towns(data, name.own)


def _region_of(data: Snapshot, place: KnownPlace) -> str:
    """A place near a covered city is taken to be in that city's."""
    return place_index(data).city_by_id.get(place.city_id, place).within
