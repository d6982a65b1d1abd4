"""Finding the one place that a traveller named in a sentence. Unlike a suggestion, it must be right or nothing."""

import tomllib
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import select

from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import place_names, places

SHORTEST_MISSPELT = 5  # letters
SPELT_ALIKE = 0.84
SAME_SPOT_KM = 1.5  # namesakes this close, such as a district and its station, need no telling apart
ONE_IN_A_CITY = frozenset({"airport", "cathedral"})  # so that "the airport" can be a name


@dataclass(frozen=True)
class KnownPlace:
    name: str
    kind: str
    within: str
    position: Point
    city_id: int | None  # the covered city that it is, or is near
    rank: int


class _Name(NamedTuple):
    own: str  # "eiffel"
    kinds: frozenset[str]  # {"tower"}


class _Entry(NamedTuple):
    name: _Name
    place: KnownPlace


@dataclass(frozen=True)
class _CommonWords:
    fillers: frozenset[str]
    same: dict[str, str]
    kinds: dict[str, str]


def covered_place(data: Snapshot, said: str, city_id: int | None, misspelt: bool = False) -> KnownPlace | None:
    """A covered city, or a place near one. The given city's own places come first."""
    index, name = _index(data), _without_city(data, _name(said))
    if misspelt and len(name.own) >= SHORTEST_MISSPELT:
        alike = get_close_matches(name.own, [own for own in index if own[:1] == name.own[0]], 1, SPELT_ALIKE)
        name = name._replace(own=alike[0]) if alike else name
    namesakes = index.get(name.own, [])
    exact = [entry.place for entry in namesakes if entry.name == name and (name.own or len(name.kinds) > 1)]
    if not name.own or name.own in _city_ids(data):
        return _only(exact or _of_its_kind(data, name.kinds, _city_ids(data).get(name.own, city_id)), city_id)
    loose = [entry.place for entry in namesakes if _agrees(name, entry)]
    if loose and not name.kinds and distant_town(data, name.own):
        # Oxford is not Oxford Street, but Luton may be its airport.
        loose = [place for place in loose if place.kind == "airport"]
    in_city = [[place for place in found if place.city_id == city_id] for found in (exact, loose)]
    return _only(next(filter(None, [*in_city, exact, loose]), []), city_id)


def distant_town(data: Snapshot, said: str) -> KnownPlace | None:
    """The largest of exactly that name, among those with no hotels near."""
    query = select(places).join(place_names).where(place_names.c.name == fold(said), places.c.kind == "town")
    return next(map(_place, data.rows(query.order_by(places.c.rank, places.c.id).limit(1))), None)


def _agrees(name: _Name, entry: _Entry) -> bool:
    """The Louvre museum is the Louvre and Hyde Park station is at Hyde Park, but Victoria Park is not at Victoria."""
    if name.kinds <= {"station"}:
        return True
    return not entry.name.kinds and (entry.place.kind == "sight" or name.kinds <= {"market", "beach"})


def _of_its_kind(data: Snapshot, kinds: frozenset[str], city_id: int | None) -> list[KnownPlace]:
    entries = chain.from_iterable(_index(data).values()) if kinds and kinds <= ONE_IN_A_CITY else ()
    return [entry.place for entry in entries if entry.name.kinds == kinds and entry.place.city_id == city_id]


def _only(found: list[KnownPlace], city_id: int | None) -> KnownPlace | None:
    """The best known, unless another as well known is somewhere else."""
    found = [place for place in found if place.city_id == city_id] or found
    best = min(found, key=lambda place: place.rank, default=None)
    rivals = (place for place in found if best and place.rank == best.rank)
    return best if best and all(rival.position.is_within(SAME_SPOT_KM, best.position) for rival in rivals) else None


@remembered
def _index(data: Snapshot) -> dict[str, list[_Entry]]:
    query = select(places, place_names.c.name.label("called")).join(place_names).where(places.c.city_id.is_not(None))
    index: dict[str, list[_Entry]] = {}
    for row in data.rows(query.order_by(places.c.id, place_names.c.name)):
        is_ending = fold(row.name).endswith(f" {row.called}")  # stored for suggestions: "wharf", of Canary Wharf
        if not is_ending or row.kind == "airport":
            name = _without_city(data, _name(row.called))
            index.setdefault(name.own, []).append(_Entry(name, _place(row)))
    return index


def _without_city(data: Snapshot, name: _Name) -> _Name:
    """London Heathrow is Heathrow. London Bridge keeps the city, having no other name."""
    cities = _city_ids(data)
    return name._replace(own=" ".join(word for word in name.own.split() if word not in cities) or name.own)


@remembered
def _city_ids(data: Snapshot) -> dict[str, int]:
    """By each name of each covered city."""
    query = select(place_names.c.name, places.c.city_id).join_from(place_names, places).where(places.c.kind == "city")
    return {row.name: row.city_id for row in data.rows(query)}


def _name(said: str) -> _Name:
    common = _common_words()
    words = [common.same.get(word, word) for word in fold(said).split() if word not in common.fillers]
    own = [word for word in words if word not in common.kinds]
    return _Name(" ".join(own), frozenset(common.kinds[word] for word in words if word in common.kinds))


@cache
def _common_words() -> _CommonWords:
    listed = tomllib.loads(files("recommender.directory").joinpath("place_words.toml").read_text("utf-8"))

    def by_word(groups: dict[str, str]) -> dict[str, str]:
        return {word: usual for usual, others in groups.items() for word in (usual, *others.split())}

    return _CommonWords(frozenset(listed["fillers"].split()), by_word(listed["same"]), by_word(listed["kinds"]))


def _place(row: Any) -> KnownPlace:
    return KnownPlace(row.name, row.kind, row.within, Point(row.lat, row.lng), row.city_id, row.rank)
