"""The spot that a page measures distances from.

A visitor's own position is rounded in the address, which is kept in the history, logged and shared. The tab that asked
for it sends the precise one in a header (static/js/position.js). Without that header, distances are rough.
"""

from dataclasses import dataclass

from flask import Response, after_this_request, request

from recommender.domain.geometry import Point

HEADER = "Staymatch-Position"
OWN_PLACE = "your location"  # as `place`, it says that `near` is a visitor's position, rounded
SHARED_PLACE = "a shared location"  # what that is to anyone else
OWN_DECIMALS, SPOT_DECIMALS = 2, 3
ROUNDING = 0.0051  # degrees


@dataclass(frozen=True)
class Origin:
    name: str  # completes "Hotels near ..."
    position: Point  # never write it into an address or a form
    is_rough: bool = False


def origin_of(near: Point, place: str | None) -> Origin:
    """From the `near` and `place` of an address."""
    if place != OWN_PLACE:
        return Origin(place or "the chosen spot", near)
    precise = _sent_position()
    if precise and max(abs(precise.lat - near.lat), abs(precise.lng - near.lng)) <= ROUNDING:
        return Origin(OWN_PLACE, precise)
    return Origin(SHARED_PLACE, near, is_rough=True)


def to_address(position: Point, place: str | None) -> str:
    """As `near` holds it."""
    decimals = OWN_DECIMALS if place == OWN_PLACE else SPOT_DECIMALS
    return f"{position.lat:.{decimals}f},{position.lng:.{decimals}f}"


def _sent_position() -> Point | None:
    sent = request.headers.get(HEADER)

    @after_this_request
    def keep_from_caches(response: Response) -> Response:
        response.vary.add(HEADER)
        if sent:
            response.cache_control.no_store = True
        return response

    return Point.parse(sent) if sent else None
