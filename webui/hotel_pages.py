"""One hotel's page."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from recommender.directory.aspects import find_aspect
from recommender.directory.cities import all_cities
from recommender.directory.hotels import find_hotel
from recommender.directory.needs import is_only_a_need
from recommender.hotel.for_you import for_you
from recommender.hotel.profile import hotel_profile
from recommender.hotel.review_filter import ReviewFilter, resolved
from recommender.hotel.review_list import list_reviews
from recommender.wishes.liked_hotel import likeness
from webui.charts import trend_chart
from webui.context import data, visitor_languages
from webui.paging import Paging
from webui.parameters import PageParameters, PageView, ReviewParameters
from webui.query_strings import current_query, load
from webui.review_choices import choices, term_options
from webui.traits import traits_of
from webui.usable_search import usable_search

blueprint = Blueprint("hotels", __name__)

PAGE_SIZE = 8
_REVIEWS, _PAGE = ReviewParameters(exclude=("limit", "offset")), PageParameters()


@blueprint.get("/hotels/<int:hotel_id>")
def page(hotel_id: int) -> ResponseReturnValue:
    query, hotel = current_query(), find_hotel(data(), hotel_id)
    view, paging = PageView(**load(_PAGE, query)), Paging.asked_in(query, PAGE_SIZE)
    wanted = resolved(data(), ReviewFilter(**load(_REVIEWS, query), limit=PAGE_SIZE, offset=paging.offset))
    reviews = list_reviews(data(), hotel, wanted)
    if to_the_last := paging.redirect_past_the_end(reviews.total):
        return to_the_last
    profile, search = hotel_profile(data(), hotel, visitor_languages()), usable_search()
    charted = find_aspect(data(), view.trend).id if view.trend and not is_only_a_need(data(), view.trend) else None
    charted_score = profile.aspects[charted] if charted else profile.overall
    by_label = sorted(profile.aspects.values(), key=lambda entry: entry.label)
    return render_template(
        "hotel/page.html",
        hotel=profile,
        search=search,
        mine=for_you(data(), hotel, search.settled, profile.weak_point) if search.is_personal else None,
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
