"""The JSON API. Views return ready responses, so that the JSON is exactly what the command line prints."""

from typing import Any

from flask import Response, jsonify
from flask_smorest import Blueprint

from recommender.directory.hotels import all_cities, find_hotel
from recommender.directory.inventory import list_aspects
from recommender.directory.places import suggest_places
from recommender.hotel.profile import hotel_profile
from recommender.hotel.review_list import ReviewFilter, list_reviews
from recommender.search.ranking import Search, recommend
from webui import responses
from webui.context import data
from webui.parameters import PlaceParameters, ReviewParameters, SearchParameters

blueprint = Blueprint("api", __name__, url_prefix="/api/v1", description="Hotels ranked by what guests wrote.")


@blueprint.get("/recommendations")
@blueprint.arguments(SearchParameters(), location="query")
@blueprint.response(200, responses.Recommendations)
def recommendations(search: dict[str, Any]) -> Response:
    """Hotels ranked by wishes, best first."""
    return jsonify(recommend(data(), Search(**search)))


@blueprint.get("/hotels/<int:hotel_id>")
@blueprint.response(200, responses.Profile)
def hotel(hotel_id: int) -> Response:
    """All that guests said of one hotel."""
    return jsonify(hotel_profile(data(), find_hotel(data(), hotel_id)))


@blueprint.get("/hotels/<int:hotel_id>/reviews")
@blueprint.arguments(ReviewParameters(), location="query")
@blueprint.response(200, responses.Reviews)
def reviews(wanted: dict[str, Any], hotel_id: int) -> Response:
    """A hotel's reviews, newest first, with the span of each opinion."""
    return jsonify(list_reviews(data(), find_hotel(data(), hotel_id), ReviewFilter(**wanted)))


@blueprint.get("/aspects")
@blueprint.response(200, responses.Aspects)
def aspects() -> Response:
    """The aspects that can be wished for, most mentioned first."""
    return jsonify(aspects=list_aspects(data()))


@blueprint.get("/cities")
@blueprint.response(200, responses.Cities)
def cities() -> Response:
    """The covered cities, largest first."""
    return jsonify(cities=[city.as_json() for city in all_cities(data()).values()])


@blueprint.get("/places")
@blueprint.arguments(PlaceParameters(), location="query")
@blueprint.response(200, responses.Places)
def places(typed: dict[str, Any]) -> Response:
    """Places whose name starts with the text, those near covered hotels first."""
    return jsonify(places=suggest_places(data(), typed["q"], typed["limit"]))
