"""The page that searches a city's reviews."""

import math

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from recommender.directory.cities import all_cities, find_city
from recommender.search.city_reviews import search_city_reviews
from webui.context import data
from webui.parameters import CityReviewParameters, PageParameters
from webui.query_strings import address, current_query, load

blueprint = Blueprint("review_search", __name__)

PAGE_SIZE = 10
_SEARCH, _PAGE = CityReviewParameters(only=("city", "words"), partial=True), PageParameters(only=("page",))


@blueprint.get("/reviews")
def page() -> ResponseReturnValue:
    query, cities = current_query(), list(all_cities(data()).values())
    asked, number = load(_SEARCH, query), load(_PAGE, query)["page"]
    city, words = find_city(data(), asked["city"]) if "city" in asked else cities[0], asked.get("words", "")
    found = search_city_reviews(data(), city, words, PAGE_SIZE, (number - 1) * PAGE_SIZE) if words else None
    if found and found.total and not found.reviews:
        return redirect(address())  # a page beyond the last
    return render_template(
        "review_search.html",
        city=city,
        words=words,
        found=found,
        city_options=sorted((other.label, other.label) for other in cities),
        page=number,
        pages=math.ceil(found.total / PAGE_SIZE) if found else 0,
    )
