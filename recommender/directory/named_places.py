"""Finding the place that a traveller named. Unlike a suggestion, it must be right or nothing."""

from collections.abc import Iterator

from rapidfuzz import fuzz, process
from sqlalchemy import select

from recommender.directory.place_index import Entry, PlaceIndex, place_index
from recommender.directory.place_index import KnownPlace as KnownPlace
from recommender.directory.place_wording import Wording, wording
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import place_names, places

SHORTEST_MISSPELT = 5  # letters
SPELT_ALIKE = 84  # per cent
SAME_SPOT_KM = 1.5  # namesakes this close, such as a district and its station, need no telling apart
BY_THE_KIND = frozenset({"airport", "cathedral", "station"})  # so that "the airport" can be a name
_OF_A_CITY = frozenset({"city", "centre"})


def covered_place(data: Snapshot, said: str, city_id: int | None, misspelt: bool = False) -> KnownPlace | None:
    """A covered city, or a place near one. The given city's own places come first."""
    return only_place(covered_places(data, said, city_id, misspelt))


def covered_places(data: Snapshot, said: str, city_id: int | None, misspelt: bool = False) -> list[KnownPlace]:
    """All that fit the name equally well, the best known first."""
    index, name = place_index(data), wording(said)
    for spelling in _respelt(index, name) if misspelt else [name]:
        if found := next(filter(None, _readings(data, index, spelling, city_id)), None):
            return list(dict.fromkeys(found))
    return []


def only_place(found: list[KnownPlace]) -> KnownPlace | None:
    """The best known, unless another as well known is somewhere else."""
    best = min(found, key=lambda place: place.rank, default=None)
    rivals = (place for place in found if best and place.rank == best.rank)
    return best if best and all(rival.position.is_within(SAME_SPOT_KM, best.position) for rival in rivals) else None


def distant_town(data: Snapshot, said: str) -> KnownPlace | None:
    return next(iter(distant_towns(data, said)), None)


def distant_towns(data: Snapshot, said: str) -> list[KnownPlace]:
    """Those of exactly that name that have no hotels near, the largest first."""
    query = select(places).join(place_names).where(place_names.c.name == fold(said), places.c.kind == "town")
    return list(map(KnownPlace.of, data.rows(query.order_by(places.c.rank, places.c.id))))


def _readings(data: Snapshot, index: PlaceIndex, name: Wording, city_id: int | None) -> Iterator[list[KnownPlace]]:
    """What the name could mean, the surest reading first."""
    cities, namesakes = index.cities.get(name.own, []), index.entries.get(name.own, [])
    exact = _exactly(name, namesakes)
    if name.kinds <= _OF_A_CITY:
        yield [city for city in cities if not exact or not name.kinds or wording(city.name) == name]
    loose = _loosely(name, namesakes)
    if name.kinds <= {"station"} and (cities or (loose and distant_town(data, name.own))):
        # Oxford is not Oxford Street, and nor is its station. But Luton may be its airport.
        loose = [place for place in loose if place.kind == "airport" and not cities]
    for found in (exact, loose):
        yield _in(city_id, found)
    yield exact
    for in_city in index.without_city(name):
        yield _in_named_city(index, in_city.name, in_city.city)
    yield loose
    if not name.own:
        yield _of_its_kind(index, name.kinds, city_id)


def _in_named_city(index: PlaceIndex, name: Wording, city: KnownPlace) -> list[KnownPlace]:
    namesakes = [entry for entry in index.entries.get(name.own, []) if entry.place.is_in(city)]
    return (
        _exactly(name, namesakes)
        or _loosely(name, namesakes)
        or ([] if name.own else _of_its_kind(index, name.kinds, city.city_id))
    )


def _exactly(name: Wording, namesakes: list[Entry]) -> list[KnownPlace]:
    """Tower Bridge is a name, and a lone "tower" is none."""
    return [entry.place for entry in namesakes if entry.kinds == name.kinds and (name.own or len(name.kinds) > 1)]


def _loosely(name: Wording, namesakes: list[Entry]) -> list[KnownPlace]:
    """The Louvre museum is the Louvre and Hyde Park station is at Hyde Park, but Victoria Park is not at Victoria."""
    said = name.kinds - {"station"}

    def agrees(entry: Entry) -> bool:
        if said == entry.kinds - {"station"}:
            return bool(name.own) or len(said) > 1
        if not said:
            return bool(name.own)
        takes_any = entry.place.kind == "sight" and "airport" not in said
        return bool(name.own) and not entry.kinds and (takes_any or said <= {"market", "beach", entry.place.kind})

    return [entry.place for entry in namesakes if agrees(entry)]


def _of_its_kind(index: PlaceIndex, kinds: frozenset[str], city_id: int | None) -> list[KnownPlace]:
    entries = index.of_city.get(city_id, []) if len(kinds) == 1 and kinds <= BY_THE_KIND else []
    return [entry.place for entry in entries if entry.place.kind in kinds or entry.kinds == kinds]


def _in(city_id: int | None, found: list[KnownPlace]) -> list[KnownPlace]:
    return [place for place in found if place.city_id == city_id]


def _respelt(index: PlaceIndex, name: Wording) -> Iterator[Wording]:
    """As it is, and then as the likest known name, with or without its city."""
    yield name
    for own in [name.own, *(found.name.own for found in index.without_city(name))]:
        if len(own) >= SHORTEST_MISSPELT and not any(map(str.isdigit, own)):
            known = [other for other in (*index.cities, *index.entries) if other[:1] == own[0]]
            if alike := process.extractOne(own, known, scorer=fuzz.ratio, score_cutoff=SPELT_ALIKE):
                yield name._replace(own=name.own.replace(own, alike[0]))
