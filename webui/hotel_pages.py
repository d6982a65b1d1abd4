"""One hotel's page, and a few side by side."""

from flask import Blueprint, render_template

from recommender.directory.hotels import find_aspect, find_hotel
from recommender.hotel.comparison import compare
from recommender.hotel.profile import hotel_profile
from recommender.hotel.review_list import ReviewFilter, list_reviews
from webui.addresses import current_query, load
from webui.charts import trend_chart
from webui.context import data
from webui.parameters import CompareParameters, PageParameters, ReviewParameters

blueprint = Blueprint("hotels", __name__)

PAGE_SIZE = 8
_REVIEWS, _PAGE, _COMPARE = ReviewParameters(exclude=("limit", "offset")), PageParameters(), CompareParameters()


@blueprint.get("/hotels/<int:hotel_id>")
def page(hotel_id: int) -> str:
    query, hotel = current_query(), find_hotel(data(), hotel_id)
    view = load(_PAGE, query)
    wanted = ReviewFilter(**load(_REVIEWS, query), limit=PAGE_SIZE, offset=(view["page"] - 1) * PAGE_SIZE)
    profile, reviews = hotel_profile(data(), hotel), list_reviews(data(), hotel, wanted)
    charted = find_aspect(data(), view["trend"]).id if "trend" in view else None
    return render_template(
        "hotel/page.html",
        hotel=profile,
        reviews=reviews,
        wanted=wanted,
        page=view["page"],
        pages=-(-reviews["total"] // PAGE_SIZE),
        aspect_options=sorted(((e["id"], e["label"]) for e in profile["aspects"].values()), key=lambda pair: pair[1]),
        charted=charted,
        chart=trend_chart(profile["quarters"], charted),
    )


@blueprint.get("/compare")
def comparison() -> str:
    ids = list(dict.fromkeys(load(_COMPARE, current_query())["hotel"]))
    return render_template("compare.html", comparison=compare(data(), ids) if len(ids) > 1 else None, ids=ids)
