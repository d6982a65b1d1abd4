"""Looking up a typed place in the gazetteer that ingest stored."""

from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import func, select

from recommender.directory.cities import City
from recommender.directory.meant_places import meant_places
from recommender.directory.place_index import KnownPlace
from recommender.directory.place_wording import wording
from recommender.domain.answers import About
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import place_names, places

DISTRICTS_SHOWN = 24
CANDIDATES = 60
# In steps of a place's rank, where lower comes first.
EXACT_BONUS = 15
FOREIGN_NAME_COST = 45  # a match on the name that is shown is less puzzling than one on a foreign name


@dataclass(frozen=True)
class Place:
    name: str
    kind: str
    within: str
    lat: float
    lng: float
    covered: Annotated[bool, About("It is, or is near, a city with hotels.")]

    @classmethod
    def of(cls, known: KnownPlace) -> "Place":
        return cls(known.name, known.kind, known.within, *known.position, covered=bool(known.city_id))


@dataclass(frozen=True)
class District:
    name: str
    lat: float
    lng: float


def suggest_places(data: Snapshot, typed: str, limit: int = 8) -> list[Place]:
    """One word is taken as a beginning, so that "Vie" offers Vienna before its airport. More may be a whole name."""
    begun = places_starting(data, typed, limit) or places_starting(data, wording(typed).own, limit)
    all_but_last = fold(typed).rpartition(" ")[0]
    meant = meant_places(data, typed, None) if all_but_last else []
    if not begun and not meant:
        meant = meant_places(data, all_but_last, None)
    return list(dict.fromkeys([*map(Place.of, meant), *begun]))[:limit]


def places_starting(data: Snapshot, typed: str, limit: int) -> list[Place]:
    """Places near our hotels come first. "Victoria, London" narrows by what follows the comma."""
    name, _, within = typed.partition(",")
    if not (prefix := fold(name)):
        return []
    is_exact = func.max((place_names.c.name == prefix).cast(places.c.rank.type))
    query = (
        select(places, is_exact.label("exact"))
        .join_from(place_names, places)
        .where(place_names.c.name >= prefix, place_names.c.name < prefix + "\U0010ffff")
        .group_by(places.c.id)
        .order_by(places.c.rank - EXACT_BONUS * is_exact, places.c.id)
        .limit(CANDIDATES)
    )

    def order(row: Any) -> tuple[bool, int]:
        is_elsewhere = fold(within) not in fold(f"{row.name} {row.within}")
        by_foreign_name = prefix not in fold(row.name) and not row.exact
        return is_elsewhere, row.rank - EXACT_BONUS * row.exact + FOREIGN_NAME_COST * by_foreign_name

    found = sorted(data.rows(query), key=order)[:limit]
    return [Place.of(KnownPlace.of(row)) for row in found]


@remembered
def districts(data: Snapshot, city: City) -> list[District]:
    """Names that orient a map without tiles."""
    query = select(places).where(places.c.city_id == city.id, places.c.kind.in_(["district", "suburb"]))
    rows = data.rows(query.order_by(places.c.rank, places.c.id).limit(DISTRICTS_SHOWN))
    return [District(row.name, row.lat, row.lng) for row in rows]
