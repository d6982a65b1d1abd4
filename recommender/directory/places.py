"""Looking up a typed place in the gazetteer that ingest stored."""

from typing import Any

from sqlalchemy import func, select

from recommender.directory.hotels import City
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import place_names, places

_FIELDS = places.c["name", "kind", "within", "lat", "lng"]
DISTRICTS_SHOWN = 24


def suggest_places(data: Snapshot, typed: str, limit: int = 8) -> list[dict[str, Any]]:
    """Places near our hotels come first. "Victoria, London" narrows by what follows the comma."""
    name, _, within = typed.partition(",")
    if not (prefix := fold(name)):
        return []
    is_exact = func.max((place_names.c.name == prefix).cast(places.c.rank.type))
    query = (
        select(*_FIELDS, places.c.city_id, places.c.rank, is_exact.label("exact"))
        .join_from(place_names, places)
        .where(place_names.c.name >= prefix, place_names.c.name < prefix + "\U0010ffff")
        .group_by(places.c.id)
        .order_by(places.c.rank - 15 * is_exact, places.c.id)
        .limit(60)
    )

    def order(place: Any) -> tuple[bool, int]:
        # A match on the name that is shown is less puzzling than one on a foreign name.
        unexplained = prefix not in fold(place.name) and not place.exact
        return not _is_within(place, within), place.rank - 15 * place.exact + 45 * unexplained

    found = sorted(data.rows(query), key=order)[:limit]
    return [
        {field.name: getattr(place, field.name) for field in _FIELDS} | {"covered": bool(place.city_id)}
        for place in found
    ]


def _is_within(place: Any, within: str) -> bool:
    return fold(within) in fold(f"{place.name} {place.within}")


@remembered
def districts(data: Snapshot, city: City) -> list[dict[str, Any]]:
    """Names that orient a map without tiles."""
    query = select(*places.c["name", "lat", "lng"]).where(
        places.c.city_id == city.id, places.c.kind.in_(["district", "suburb"])
    )
    return [row._asdict() for row in data.rows(query.order_by(places.c.rank, places.c.id).limit(DISTRICTS_SHOWN))]
