"""The shortlist, and a few hotels side by side."""

from collections.abc import Iterable
from dataclasses import dataclass

from flask import Blueprint, Response, jsonify, render_template
from marshmallow import fields
from marshmallow.validate import Length, Range

from recommender.directory.hotels import Hotel, find_hotel
from recommender.domain.errors import NotFoundError
from recommender.hotel.comparison import MAX_HOTELS, compare
from webui.context import data
from webui.parameters import Parameters
from webui.query_strings import current_query, load
from webui.usable_search import usable_search

blueprint = Blueprint("compare", __name__)

MAX_IDS = 50


class _HotelIds(Parameters):
    hotel = fields.List(fields.Integer(validate=Range(1)), validate=Length(max=MAX_IDS), load_default=list)


@dataclass(frozen=True)
class SavedHotel:
    """As static/js/shortlist.js keeps it."""

    id: str
    name: str
    city: str


@blueprint.get("/compare")
def page() -> str:
    named = _hotels(load(_HotelIds(), current_query())["hotel"])
    hotels = list({hotel.id: hotel for hotel in named.values() if hotel}.values())  # two ids can name a merged one
    shown, search = hotels[:MAX_HOTELS], usable_search()
    is_rough = bool(search.origin and search.origin.is_rough)
    return render_template(
        "compare/page.html",
        comparison=compare(data(), shown, search.settled, is_rough) if shown else None,
        search=search,
        ids=[hotel.id for hotel in shown],
        gone=sum(hotel is None for hotel in named.values()),
        left_out=hotels[MAX_HOTELS:],
        most=MAX_HOTELS,
        most_ids=MAX_IDS,
    )


@blueprint.get("/compare/saved")
def saved() -> Response:
    """What each id names today: null for a hotel that is gone, and the survivor for one that was merged."""
    named = _hotels(load(_HotelIds(), current_query())["hotel"])
    return jsonify(
        {asked: hotel and SavedHotel(str(hotel.id), hotel.name, hotel.city.label) for asked, hotel in named.items()}
    )


def _hotels(ids: Iterable[int]) -> dict[int, Hotel | None]:
    return {hotel_id: _if_there(hotel_id) for hotel_id in ids}


def _if_there(hotel_id: int) -> Hotel | None:
    try:
        return find_hotel(data(), hotel_id)
    except NotFoundError:
        return None
