"""The links that leave the site: to book a hotel, and to get to it."""

import re
from dataclasses import dataclass
from urllib.parse import urlencode

from flask import Blueprint

from recommender.directory.hotels import HotelFacts
from recommender.domain.text import fold

blueprint = Blueprint("outside_links", __name__)

# No user name or backslash before the path, so the host that a button names is the one that a browser goes to.
_WEB_ADDRESS = re.compile(r"https?://(?:www\.)?(?P<host>[\w.-]+)(?::\d+)?(?:[/?#].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Link:
    label: str
    address: str


@blueprint.app_template_filter()
def booking_link(hotel: HotelFacts) -> Link:
    if own := _WEB_ADDRESS.fullmatch(hotel.url or ""):
        return Link(f"Book on {own['host'].lower()}", own[0])
    wanted = urlencode({"ss": f"{hotel.name}, {hotel.city}"})
    return Link("Look up on Booking.com", f"https://www.booking.com/searchresults.html?{wanted}")


@blueprint.app_template_filter()
def directions_link(hotel: HotelFacts) -> Link:
    """By name and address, never by position: some hotels share a wrong one, and nothing tells which."""
    where = [hotel.address] if hotel.address else []
    if f" {fold(hotel.city)} " not in f" {fold(hotel.address or '')} ":
        where.append(hotel.city)
    wanted = urlencode({"api": 1, "destination": ", ".join([hotel.name, *where])})
    return Link("Directions", f"https://www.google.com/maps/dir/?{wanted}")
