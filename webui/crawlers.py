"""What search engines and link previews read: robots.txt, the sitemap, and absolute addresses."""

import math
import re
from dataclasses import dataclass
from datetime import date

from flask import Blueprint, Response, abort, render_template, request, url_for

from recommender.directory.cities import all_cities
from recommender.directory.inventory import totals
from recommender.directory.listed_hotels import listed_hotels
from recommender.domain.errors import NotFoundError
from webui.carried_search import carry
from webui.context import data, settings

blueprint = Blueprint("crawlers", __name__)

HOTELS_IN_A_PART = 10_000  # the protocol allows 50,000 addresses, which would hold up the server for a second
_THIS_MACHINE = re.compile(r"(localhost|127\.0\.0\.1|\[::1])(:\d+)?")


@dataclass(frozen=True)
class _Entry:
    path: str
    changed: date | None = None


@blueprint.app_template_global()
def public_address(path: str) -> str | None:
    """Never from the Host header, which a visitor could forge and a cache then serve to others."""
    site = settings().hosting.public_url
    return site + path if site else None


@blueprint.app_template_global()
def canonical_path() -> str:
    """A page without the visitor's choices. The search page keeps its city."""
    city = request.args.get("city") if request.endpoint == "search.page" else None
    return url_for("search.page", city=city) if city else request.script_root + request.path


@blueprint.before_request
def _leave_the_search_behind() -> None:
    carry({})


@blueprint.get("/robots.txt")
def robots() -> Response:
    return _unstored(render_template("crawlers/robots.txt", site=_site()), "text/plain")


@blueprint.get("/sitemap.xml")
def sitemap() -> Response:
    """The pages themselves while they fit in one part, and else an index of the parts."""
    if _hotel_parts() == 1:
        return _sitemap(_front_pages() + _hotel_pages(1))
    parts = [_Entry(url_for(".sitemap_part", number=number)) for number in range(_hotel_parts() + 1)]
    return _sitemap(parts, is_index=True)


@blueprint.get("/sitemap-<int:number>.xml")
def sitemap_part(number: int) -> Response:
    if number > _hotel_parts():
        abort(404)
    return _sitemap(_hotel_pages(number) if number else _front_pages())


def _hotel_parts() -> int:
    return math.ceil(totals(data()).hotels / HOTELS_IN_A_PART)


def _front_pages() -> list[_Entry]:
    cities = (url_for("search.page", city=city.label) for city in all_cities(data()).values())
    return [_Entry(path) for path in (url_for("search.page"), url_for("site.about"), *cities)]


def _hotel_pages(part: int) -> list[_Entry]:
    hotels = listed_hotels(data(), limit=HOTELS_IN_A_PART, offset=(part - 1) * HOTELS_IN_A_PART)
    return [_Entry(url_for("hotels.page", hotel_id=hotel.id), hotel.last_review) for hotel in hotels]


def _sitemap(entries: list[_Entry], is_index: bool = False) -> Response:
    if not (site := _site()):
        raise NotFoundError("There is no sitemap until the operator gives the site's address with --public-url.")
    text = render_template("crawlers/sitemap.xml", site=site, entries=entries, is_index=is_index)
    return _unstored(text, "application/xml")


def _site() -> str | None:
    """Behind a proxy only the operator knows the address. On one's own machine, the request has it."""
    is_local = _THIS_MACHINE.fullmatch(request.host)
    return settings().hosting.public_url or (request.host_url.removesuffix("/") if is_local else None)


def _unstored(text: str, mimetype: str) -> Response:
    return Response(text, mimetype=mimetype, headers={"Cache-Control": "no-store"})
