"""The search page. It is all rendered here, so it works without JavaScript, which only swaps the results in."""

import math
from dataclasses import dataclass, replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from recommender.directory.cities import all_cities, find_city
from recommender.directory.places import District, districts
from recommender.domain.geometry import Point
from recommender.search.answers import AreaKind, Loosen, Recommendations
from recommender.search.conditions import RADIUS
from recommender.search.ranking import recommend
from recommender.search.request import Search
from webui.context import data, settings, visitor_languages
from webui.hotel_search import hotel_address
from webui.parameters import PageParameters, PageView, SearchParameters
from webui.query_strings import address, current_query, load
from webui.reading_chips import reading_chips
from webui.search_form import UnknownPlaceError, chips, tidy_query
from webui.traits import traits_of
from webui.wish_addresses import WishAddresses

blueprint = Blueprint("search", __name__)

PAGE_SIZE = 10
RADII = (0.5, 1, 2, 5, 10, 25)
POSITION_DECIMALS = 3
_SEARCH, _PAGE = SearchParameters(exclude=("limit", "offset")), PageParameters()


@dataclass(frozen=True)
class WayOut(Loosen):
    address: str


@dataclass(frozen=True)
class Example:
    words: str
    language: str = "en"


EXAMPLES = (
    Example("Somewhere quiet, bringing my dog"),
    Example("With two kids, a lift is essential"),
    Example("Sauber und günstig, kein Frühstück", "de"),
)


@dataclass(frozen=True)
class MapGuides:
    """For static/js/map-guides.js."""

    origin: Point | None
    kind: AreaKind
    districts: list[District]


@dataclass(frozen=True)
class _Spot:
    name: str
    position: Point


@blueprint.get("/")
def page() -> ResponseReturnValue:
    query, problem = current_query(), None
    view = PageView(**load(_PAGE, query))
    if "where" in request.args:
        if hotel := hotel_address(data(), query):
            return redirect(hotel)
        try:
            return redirect(address(tidy_query(data(), query)))
        except UnknownPlaceError as error:
            query, problem = tidy_query(data(), query | {"where": [""]}), str(error)
    search = Search(**load(_SEARCH, query), limit=PAGE_SIZE, offset=(view.page - 1) * PAGE_SIZE)
    if search.near and search.near != (rounded := _rounded(search.near)):
        return redirect(address(near=f"{rounded.lat},{rounded.lng}"))
    cities = list(all_cities(data()).values())
    answer = recommend(data(), replace(search, default_city=cities[0].label, languages=visitor_languages()))
    if answer.total and not answer.results:
        return redirect(address())  # a page beyond the last
    city = find_city(data(), answer.area.city)
    spot = _spot(search, view, answer)
    origin = spot.position if spot and answer.area.kind == "near" else city.centre
    links = WishAddresses(data(), query)
    return render_template(
        "search/page.html",
        answer=answer,
        search=search,
        query=query,
        place=spot.name if spot else city.label,
        where=spot.name if spot and not search.city else city.label,
        problem=problem,
        page=view.page,
        pages=math.ceil(answer.total / PAGE_SIZE),
        cities=cities,
        radii=[(f"{km:g}", f"{km:g} km") for km in sorted({*RADII, search.radius or RADII[0]})],
        chips=chips(data(), search),
        read=reading_chips(search, answer, links),
        examples=EXAMPLES,
        ways_out=[WayOut(**vars(option), address=_loosened(links, option.condition)) for option in answer.loosen],
        map=MapGuides(origin=origin, kind=answer.area.kind, districts=districts(data(), city)),
        tiles=settings().tiles,
        traits=traits_of(data(), answer.results),
    )


def _spot(search: Search, view: PageView, answer: Recommendations) -> _Spot | None:
    """What the hotels were ranked around, if anything."""
    if search.near:
        return _Spot(view.place or "the chosen spot", search.near)
    named = answer.reading.place if answer.reading and answer.area.kind != "city" else None
    return _Spot(named.name, Point(named.lat, named.lng)) if named else None


def _rounded(position: Point) -> Point:
    return Point(round(position.lat, POSITION_DECIMALS), round(position.lng, POSITION_DECIMALS))


def _loosened(links: WishAddresses, condition: str) -> str:
    return links.changed(radius=None) if condition == RADIUS else links.weighted(condition, "important")
