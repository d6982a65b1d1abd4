"""The search page. It is all rendered here, so it works without JavaScript, which only swaps the results in."""

from dataclasses import dataclass, replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from recommender.directory.cities import City, all_cities, find_city
from recommender.directory.places import District, Place, districts
from recommender.directory.typed_places import UnknownPlaceError
from recommender.domain.geometry import Point
from recommender.search.answers import Loosen, Recommendations
from recommender.search.conditions import MAX_PRICE, RADIUS, STARS
from recommender.search.ranking import recommend
from webui.carried_search import carry
from webui.context import data, settings
from webui.hotel_search import hotel_address
from webui.page_search import search_of
from webui.paging import Paging
from webui.parameters import PageParameters, PageView
from webui.position import Origin, to_address
from webui.query_strings import Query, address, current_query, load
from webui.reading_chips import reading_chips
from webui.search_controls import controls
from webui.search_form import look_up, moved_to, tidy_query, typed_place
from webui.traits import traits_of
from webui.wish_addresses import WishAddresses

blueprint = Blueprint("search", __name__)

PAGE_SIZE = 10
MAPPED_KM = 150  # a visitor who is further from the hotels would shrink them to one dot
_PAGE = PageParameters()


@dataclass(frozen=True)
class WayOut(Loosen):
    address: str


@dataclass(frozen=True)
class Suggestion:
    place: Place
    address: str


@dataclass(frozen=True)
class Refusal:
    """Of what was typed under Where."""

    typed: str
    message: str
    suggestions: list[Suggestion]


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
    is_centre: bool
    districts: list[District]


@blueprint.get("/")
def page() -> ResponseReturnValue:
    query = current_query()
    view = PageView(**load(_PAGE, query))
    if not any(name == "where" or name.startswith("how-") for name in request.args):  # not sent by the form
        return _results(query, view)
    typed, query = typed_place(query), tidy_query(query)
    carry(query)
    if typed and (hotel := hotel_address(data(), current_query())):
        return redirect(hotel)
    try:
        return redirect(address(moved_to(look_up(data(), typed, query), query) if typed else query))
    except UnknownPlaceError as error:
        suggestions = [Suggestion(place, address(moved_to(place, query))) for place in error.suggestions]
        return _results(query, view, Refusal(error.typed, str(error), suggestions))


def _results(query: Query, view: PageView, refusal: Refusal | None = None) -> ResponseReturnValue:
    asked = search_of(query)
    if "near" in query:
        given = Point.parse(query["near"][0])
        if given != Point.parse(rounded := to_address(given, view.place)):
            return redirect(address(query, near=rounded))
    paging = Paging(view.page, PAGE_SIZE)
    search = replace(asked.search, limit=paging.size, offset=paging.offset)
    answer = recommend(data(), search)
    if to_the_last := paging.redirect_past_the_end(answer.total):
        return to_the_last
    city, origin = find_city(data(), answer.area.city), asked.origin(answer.reading, answer.area.kind)
    links = WishAddresses(data(), query)
    return render_template(
        "search/page.html",
        answer=answer,
        search=search,
        query=query,
        origin=origin,
        where=origin.name if origin and not search.city else city.label,
        place=view.place if search.near else None,
        refusal=refusal,
        page=view.page,
        pages=paging.pages(answer.total),
        cities=list(all_cities(data()).values()),
        controls=controls(data(), search, answer),
        read=reading_chips(search, answer, links),
        examples=EXAMPLES,
        ways_out=[
            WayOut(**vars(option), address=_loosened(links, option.condition, answer)) for option in answer.loosen
        ],
        map=_map_guides(city, origin),
        tiles=settings().tiles,
        traits=traits_of(data(), answer.results),
    )


def _map_guides(city: City, origin: Origin | None) -> MapGuides:
    if origin and (city.centre is None or origin.position.is_within(MAPPED_KM + city.reach_km, city.centre)):
        return MapGuides(origin.position, is_centre=False, districts=districts(data(), city))
    return MapGuides(city.centre, is_centre=True, districts=districts(data(), city))


def _loosened(links: WishAddresses, condition: str, answer: Recommendations) -> str:
    if condition == MAX_PRICE:
        return links.without_budget(answer.reading)
    return (
        links.changed(**{condition: None}) if condition in (RADIUS, STARS) else links.weighted(condition, "important")
    )
