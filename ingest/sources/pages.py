"""What a web address says of a hotel."""

import re
from typing import NamedTuple
from urllib.parse import unquote

LONGEST_ADDRESS = 2_000

_ADDRESS = re.compile(r"https?://(?P<host>[\w.-]+)[^\s\"'<>|]*?(?=,? |,https?:|[\s\"'<>|]|$)", re.I)
_BOOKING = re.compile(r"booking\.com/(?:hotel/|reviews/(?=../hotel/))(?P<country>[a-z]{2})/(?:hotel/)?(?P<name>[\w-]+)")
_TRIPADVISOR = re.compile(
    r"(?P<page>Hotel_Review|ShowUserReviews)-g\d+-(?P<id>d\d+)(?:-(?:Reviews|or\d+|r\d+))*"
    r"(?:-(?P<name>[^-/.?#]+)-(?P<place>[^/?#]+?)\.html)?"
)


class Page(NamedTuple):
    key: str
    name: str | None
    is_hotels_own: bool  # and not one review's
    country: str | None = None
    place: str | None = None  # its town, then its region, with nothing between


def hotel_page(text: str) -> Page | None:
    text = unquote(text[:LONGEST_ADDRESS])
    if found := _BOOKING.search(text):
        key, name = f"booking:{found['country']}/{found['name']}".lower(), found["name"].replace("-", " ").title()
        return Page(key, name, "/reviews/" not in found[0], country=found["country"].upper())
    if found := _TRIPADVISOR.search(text):
        name, place = ((found[part] or "").replace("_", " ") or None for part in ("name", "place"))
        return Page(f"tripadvisor:{found['id']}", name, found["page"] == "Hotel_Review", place=place)
    return None


def web_address(text: str) -> str | None:
    """The first in the text, if it is http or https. A site's page loses the searcher's dates and tokens."""
    found = _ADDRESS.search(text[: 2 * LONGEST_ADDRESS])
    if not found or len(found[0]) > LONGEST_ADDRESS or not found[0].isprintable():
        return None
    return re.split(r"[?#]", found[0])[0] if hotel_page(found[0]) else found[0]


def site_name(text: str) -> str:
    """The same for "Booking.com" and https://www.booking.com/hotel/fr/caron.html."""
    found = _ADDRESS.match(text.strip())
    parts = (found["host"] if found else text).strip().lower().split(".")
    return next((part for part in parts[:-1] if len(part) > 3), parts[0])[:40]
