"""One hotel's page, and a few side by side."""

import math

from flask import Blueprint, render_template

from recommender.directory.aspects import find_aspect
from recommender.directory.cities import all_cities
from recommender.directory.hotels import find_hotel
from recommender.directory.needs import find_need, is_only_a_need
from recommender.domain.alerts import ALERT_KINDS
from recommender.hotel.comparison import compare
from recommender.hotel.details import find_detail
from recommender.hotel.profile import hotel_profile
from recommender.hotel.review_list import ReviewFilter, list_reviews, with_need_for_aspect
from recommender.wishes.liked_hotel import likeness
from webui import carried_search
from webui.charts import trend_chart
from webui.context import data, visitor_languages
from webui.parameters import CompareParameters, PageParameters, PageView, ReviewParameters
from webui.query_strings import current_query, load
from webui.traits import traits_of

blueprint = Blueprint("hotels", __name__)
blueprint.register_blueprint(carried_search.blueprint)

PAGE_SIZE = 8
_REVIEWS, _PAGE, _COMPARE = ReviewParameters(exclude=("limit", "offset")), PageParameters(), CompareParameters()


@blueprint.get("/hotels/<int:hotel_id>")
def page(hotel_id: int) -> str:
    query, hotel = current_query(), find_hotel(data(), hotel_id)
    view = PageView(**load(_PAGE, query))
    wanted = ReviewFilter(**load(_REVIEWS, query), limit=PAGE_SIZE, offset=(view.page - 1) * PAGE_SIZE)
    profile, reviews = hotel_profile(data(), hotel, visitor_languages()), list_reviews(data(), hotel, wanted)
    charted = find_aspect(data(), view.trend).id if view.trend and not is_only_a_need(data(), view.trend) else None
    charted_score = profile.aspects[charted] if charted else profile.overall
    by_label = sorted(profile.aspects.values(), key=lambda entry: entry.label)
    return render_template(
        "hotel/page.html",
        hotel=profile,
        reviews=reviews,
        wanted=wanted,
        detail=find_detail(wanted.detail) if wanted.detail else None,
        subject=_subject(with_need_for_aspect(data(), wanted)),
        page=view.page,
        pages=math.ceil(reviews.total / PAGE_SIZE),
        aspect_options=[(entry.id, entry.label) for entry in by_label],
        liked=likeness(data(), hotel),
        cities=[(city.label, city.label) for city in all_cities(data()).values()],
        traits=traits_of(data(), [profile]),
        charted=charted,
        chart=trend_chart(profile.quarters, charted, charted_score.trend_since),
    )


def _subject(wanted: ReviewFilter) -> str | None:
    """Completes "12 reviews", for a filter that the form has no control for."""
    if wanted.alert:
        return f"behind the alert “{ALERT_KINDS[wanted.alert].label}”"
    if not wanted.need:
        return None
    label = find_need(data(), wanted.need).label
    return {"has": f"by guests who had “{label}”", "lacks": f"by guests who did not have “{label}”"}.get(
        wanted.side or "", f"on “{label}”"
    )


@blueprint.get("/compare")
def comparison() -> str:
    ids = list(dict.fromkeys(load(_COMPARE, current_query())["hotel"]))
    return render_template("compare.html", comparison=compare(data(), ids) if len(ids) > 1 else None, ids=ids)
