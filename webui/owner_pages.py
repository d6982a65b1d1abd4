"""The page for a hotel's owner, and the reviews behind its counts."""

from importlib.resources import files
from typing import Any

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from marshmallow import fields
from marshmallow.validate import Length, OneOf, Range

from recommender.directory import hotel_names
from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import find_hotel
from recommender.domain.reviews import Polarity
from recommender.owner.evidence import SCORED, WRITTEN, Selection
from recommender.owner.listing import listing
from recommender.owner.overview import overview_of
from recommender.owner.periods import BEFORE, RECENT
from recommender.owner.rivals import MAX_RIVALS
from webui.context import data, visitor_languages
from webui.paging import Paging
from webui.parameters import Parameters
from webui.query_strings import current_query, load
from webui.rival_picks import pick_rivals

_SHARED = files("recommender.owner")
blueprint = Blueprint(
    "owner",
    __name__,
    template_folder=str(_SHARED / "templates"),
    static_folder=str(_SHARED / "static"),
    static_url_path="/owner-static",
)

PAGE_SIZE = 20
MOST_TICKED = 30  # more than the form offers


class RivalParameters(Parameters):
    rival = fields.List(fields.Integer(validate=Range(1)), validate=Length(max=MOST_TICKED), load_default=list)
    add = fields.String(validate=Length(max=hotel_names.MAX_CHARACTERS), load_default="")


class SelectionParameters(Parameters):
    thing = fields.String(validate=Length(max=200))
    aspect = fields.String(validate=Length(max=100))
    polarity = fields.String(validate=OneOf([side.name.lower() for side in Polarity]))
    period = fields.String(validate=OneOf([RECENT, BEFORE]))
    having = fields.String(validate=OneOf([SCORED, WRITTEN]))


_RIVALS, _SELECTION = RivalParameters(), SelectionParameters()


@blueprint.get("/hotels/<int:hotel_id>/owner")
def page(hotel_id: int) -> ResponseReturnValue:
    hotel, asked = find_hotel(data(), hotel_id), load(_RIVALS, current_query())
    pick = pick_rivals(data(), hotel, asked["rival"], asked["add"])
    if asked["add"] and not pick.problem:
        return redirect(url_for(".page", hotel_id=hotel.id, rival=pick.ids, _anchor="rivals"))

    def listed(**wanted: Any) -> str:
        return url_for(".reviews", hotel_id=hotel.id, **wanted, rival=pick.ids)

    return render_template(
        "owner/page.html",
        hotel=hotel.facts(),
        overview=overview_of(data(), hotel, pick.ids or None, visitor_languages()),
        pick=pick,
        max_rivals=MAX_RIVALS,
        listed=listed,
    )


@blueprint.get("/hotels/<int:hotel_id>/owner/reviews")
def reviews(hotel_id: int) -> ResponseReturnValue:
    hotel, query = find_hotel(data(), hotel_id), current_query()
    paging = Paging.asked_in(query, PAGE_SIZE)
    found = listing(
        data(), hotel, Selection(**load(_SELECTION, query)), slice(paging.offset, paging.offset + PAGE_SIZE)
    )
    return paging.redirect_past_the_end(found.total) or render_template(
        "owner/reviews.html",
        hotel=hotel.facts(),
        found=found,
        paging=paging,
        aspects=all_aspects(data()),
        rival_ids=load(_RIVALS, query)["rival"],
    )
