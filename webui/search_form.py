"""From what the search form sends to the one tidy address that holds the search."""

from contextlib import suppress

from recommender.directory.cities import find_city
from recommender.directory.places import Place
from recommender.directory.typed_places import find_place
from recommender.domain.errors import UserError
from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.search.area import find_area
from recommender.storage.snapshot import Snapshot
from webui.position import SHARED_PLACE, to_address
from webui.query_strings import Query

LONGEST_PLACE = 100
MUST_WEIGHING = "must:"  # then a number, as the choice for a must that has a weight of its own

_PLACE = ("city", "near", "place")
_WISHES = ("like", "q", "drop", "want", "must", "unknown")
_OPTIONS = ("party", "purpose", "radius", "max_price", "currency", "stars", "sort")


def tidy_query(form: Query) -> Query:
    """The search where it was, whatever is typed under Where."""
    query = {name: form[name] for name in (*_PLACE, *_WISHES, *_OPTIONS) if name in form}
    hows = {name: form.get(f"how-{name}", [""])[0] for name in form.get("want", [])}
    query["want"] = [f"{name}:{how.removeprefix(MUST_WEIGHING)}" if how else name for name, how in hows.items()]
    query["must"] = [*form.get("must", []), *(name for name, how in hows.items() if how.startswith(MUST_WEIGHING))]
    is_idle = {
        "drop": "q" not in form and "like" not in form,
        "place": "near" not in form,  # it only says what the box showed
        "sort": form.get("sort") == ["match"],
    }
    return {name: values for name, values in query.items() if values and not is_idle.get(name)}


def typed_place(form: Query) -> str | None:
    """What is under Where, unless the page put it there."""
    typed, shown = form.get("where", [""])[0], form.get("city", form.get("place", [""]))[0]
    return typed if typed and fold(typed) not in (fold(shown), SHARED_PLACE) else None


def look_up(data: Snapshot, typed: str, query: Query) -> Place:
    """The city that is being searched says whose airport is meant."""
    city_id = None
    with suppress(UserError):  # a wrong place in the address is about to be replaced
        if "city" in query:
            city_id = find_city(data, query["city"][0]).id
        elif "near" in query:
            city_id = find_area(data, None, Point.parse(query["near"][0]), None).city.id
    return find_place(data, typed, city_id)


def moved_to(place: Place, query: Query) -> Query:
    rest = {name: values for name, values in query.items() if name not in _PLACE}
    if place.kind == "city":
        return {"city": [place.name]} | rest
    name = f"{place.name}, {place.within}"[:LONGEST_PLACE]
    return {"near": [to_address(Point(place.lat, place.lng), name)], "place": [name]} | rest
