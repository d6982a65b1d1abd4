"""From what the search form sends to the one tidy address that holds the search."""

from dataclasses import dataclass

from recommender.directory.aspects import AspectInfo, all_aspects
from recommender.directory.cities import find_city
from recommender.directory.named_places import covered_place
from recommender.directory.needs import NeedInfo, all_needs
from recommender.directory.places import Place, suggest_places
from recommender.domain.errors import UserError
from recommender.domain.text import fold
from recommender.search.request import Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Wish, parse_wants, wish_named
from webui.query_strings import Query

_KEPT = ("city", "near", "place", "like", "q", "drop", "want", "must", "unknown", "party", "purpose", "radius", "sort")


class UnknownPlaceError(UserError):
    pass


@dataclass(frozen=True)
class Chips:
    aspects: list[AspectInfo]
    needs: dict[str, list[NeedInfo]]  # by group
    chosen: dict[str, Wish]  # by the id of its chip


def chips(data: Snapshot, search: Search) -> Chips:
    """An id that is both an aspect and a need gets one chip, for what a search takes it to mean."""
    needs: dict[str, list[NeedInfo]] = {}
    for need in all_needs(data).values():
        if wish_named(data, need.id).need:
            needs.setdefault(need.group, []).append(need)
    wishes = parse_wants(data, search.want, search.must).values()
    return Chips(
        aspects=[aspect for aspect in all_aspects(data).values() if not wish_named(data, aspect.id).need],
        needs=needs,
        chosen={wish.subject: wish for wish in wishes},
    )


def tidy_query(data: Snapshot, form: Query) -> Query:
    query = {name: form[name] for name in _KEPT if name in form and form[name] != ["match"]}
    query["want"] = [
        f"{name}:{form[f'how-{name}'][0]}" if f"how-{name}" in form else name for name in form.get("want", [])
    ]
    if "q" not in form:
        query.pop("drop", None)
    if "near" not in form:
        query.pop("place", None)  # it only says what the box showed
    typed, shown = form.get("where", [""])[0], form.get("city", form.get("place", [""]))[0]
    if typed and fold(typed) != fold(shown):
        query = _locate(data, typed) | {name: query[name] for name in query if name not in ("city", "near", "place")}
    return query


def _locate(data: Snapshot, typed: str) -> Query:
    try:
        return {"city": [find_city(data, typed).label]}
    except UserError:
        found = suggest_places(data, typed, 1)
    if not found and (alike := covered_place(data, typed, None, misspelt=True)):
        found = [Place(alike.name, alike.kind, alike.within, *alike.position, covered=True)]
    if not found:
        raise UnknownPlaceError(f"We do not know a place called “{typed}”. Try a city, district, sight or hotel.")
    place = found[0]
    if place.kind == "city":
        return {"city": [place.name]}
    return {"near": [f"{place.lat:.3f},{place.lng:.3f}"], "place": [f"{place.name}, {place.within}"[:100]]}
