"""One hotel's page, and a few side by side."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from recommender.directory.aspects import find_aspect
from recommender.directory.cities import all_cities
from recommender.directory.hotels import find_hotel
from recommender.directory.needs import is_only_a_need
from recommender.hotel.comparison import compare
from recommender.hotel.profile import hotel_profile
from recommender.hotel.review_filter import ReviewFilter, resolved
from recommender.hotel.review_list import list_reviews
from recommender.wishes.liked_hotel import likeness
from webui import carried_search, outside_links
from webui.charts import trend_chart
from webui.context import data, visitor_languages
from webui.paging import Paging
from webui.parameters import CompareParameters, PageParameters, PageView, ReviewParameters
from webui.query_strings import current_query, load
from webui.review_choices import choices, term_options
from webui.traits import traits_of

blueprint = Blueprint("hotels", __name__)
blueprint.register_blueprint(carried_search.blueprint)
blueprint.register_blueprint(outside_links.blueprint)

PAGE_SIZE = 8
_REVIEWS, _PAGE, _COMPARE = ReviewParameters(exclude=("limit", "offset")), PageParameters(), CompareParameters()


@blueprint.get("/hotels/<int:hotel_id>")
def page(hotel_id: int) -> ResponseReturnValue:
    query, hotel = current_query(), find_hotel(data(), hotel_id)
    view, paging = PageView(**load(_PAGE, query)), Paging.asked_in(query, PAGE_SIZE)
    wanted = resolved(data(), ReviewFilter(**load(_REVIEWS, query), limit=PAGE_SIZE, offset=paging.offset))
    reviews = list_reviews(data(), hotel, wanted)
    if to_the_last := paging.redirect_past_the_end(reviews.total):
        return to_the_last
    profile = hotel_profile(data(), hotel, visitor_languages())
    charted = find_aspect(data(), view.trend).id if view.trend and not is_only_a_need(data(), view.trend) else None
    charted_score = profile.aspects[charted] if charted else profile.overall
    by_label = sorted(profile.aspects.values(), key=lambda entry: entry.label)
    return render_template(
        "hotel/page.html",
        hotel=profile,
        reviews=reviews,
        wanted=wanted,
        choices=list(choices(data(), wanted)),
        paging=paging,
        term_options=term_options(profile.terms, wanted.term),
        aspect_options=[(entry.id, entry.label) for entry in by_label],
        liked=likeness(data(), hotel),
        cities=[(city.label, city.label) for city in all_cities(data()).values()],
        traits=traits_of(data(), [profile]),
        charted=charted,
        chart=trend_chart(profile.quarters, charted, charted_score.trend_since),
    )


@blueprint.get("/compare")
def comparison() -> str:
    ids = list(dict.fromkeys(load(_COMPARE, current_query())["hotel"]))
    return render_template("compare.html", comparison=compare(data(), ids) if len(ids) > 1 else None, ids=ids)
