"""The page that searches a city's reviews."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from recommender.directory.cities import City, all_cities, find_city
from recommender.search.city_reviews import search_city_reviews
from webui.carried_search import carried_query
from webui.context import data
from webui.paging import Paging
from webui.parameters import CityReviewParameters
from webui.query_strings import current_query, load

blueprint = Blueprint("review_search", __name__)

PAGE_SIZE = 10
_SEARCH = CityReviewParameters(only=("city", "words"), partial=True)


@blueprint.get("/reviews")
def page() -> ResponseReturnValue:
    query, cities = current_query(), list(all_cities(data()).values())
    asked, paging = load(_SEARCH, query), Paging.asked_in(query, PAGE_SIZE)
    city, words = find_city(data(), asked["city"]) if "city" in asked else _likely_city(cities), asked.get("words", "")
    found = search_city_reviews(data(), city, words, PAGE_SIZE, paging.offset) if words else None
    if to_the_last := paging.redirect_past_the_end(found.total if found else 0):
        return to_the_last
    return render_template(
        "review_search.html",
        city=city,
        words=words,
        found=found,
        city_options=sorted((other.label, other.label) for other in cities),
        paging=paging,
    )


def _likely_city(cities: list[City]) -> City:
    """That of the traveller's search, or else the largest."""
    return next((city for city in cities if city.label in carried_query().get("city", [])), cities[0])
