"""The JSON API. Each view returns an answer, whose type is the route's schema."""

from dataclasses import dataclass
from typing import Any

from recommender.directory.aspects import Aspects, list_aspects
from recommender.directory.cities import CityFacts, find_city, list_cities
from recommender.directory.hotel_names import NamedHotels, search_hotels
from recommender.directory.hotels import find_hotel
from recommender.directory.needs import Needs, all_needs
from recommender.directory.places import Place, suggest_places
from recommender.hotel.profile import Profile, hotel_profile
from recommender.hotel.review_filter import ReviewFilter
from recommender.hotel.review_list import Reviews, list_reviews
from recommender.search.answers import Recommendations
from recommender.search.city_reviews import CityReviews, search_city_reviews
from recommender.search.ranking import recommend
from recommender.search.request import Search
from recommender.wishes.past_review import ReviewWishes, wishes_from_review
from webui.context import data, settings, visitor_languages
from webui.parameters import (
    CityReviewParameters,
    HotelNameParameters,
    PastReview,
    PlaceParameters,
    ReviewParameters,
    SearchParameters,
)
from webui.responses import AnswerBlueprint

blueprint = AnswerBlueprint("api", __name__, url_prefix="/api/v1", description="Hotels ranked by what guests wrote.")


@dataclass(frozen=True)
class Cities:
    cities: list[CityFacts]


@dataclass(frozen=True)
class Places:
    places: list[Place]


@blueprint.get("/recommendations")
@blueprint.arguments(SearchParameters(), location="query")
@blueprint.answer
def recommendations(search: dict[str, Any]) -> Recommendations:
    """Hotels ranked by wishes, best first."""
    return recommend(data(), Search(**search, languages=visitor_languages()))


@blueprint.get("/hotels")
@blueprint.arguments(HotelNameParameters(), location="query")
@blueprint.answer
def hotels(asked: dict[str, Any]) -> NamedHotels:
    """Hotels by name, whatever its accents, word order or typos, best first."""
    city = find_city(data(), asked["city"]) if asked.get("city") else None
    return search_hotels(data(), asked["q"], city, asked["limit"])


@blueprint.get("/hotels/<int:hotel_id>")
@blueprint.answer
def hotel(hotel_id: int) -> Profile:
    """All that guests said of one hotel."""
    return hotel_profile(data(), find_hotel(data(), hotel_id), visitor_languages())


@blueprint.get("/hotels/<int:hotel_id>/reviews")
@blueprint.arguments(ReviewParameters(), location="query")
@blueprint.answer
def reviews(wanted: dict[str, Any], hotel_id: int) -> Reviews:
    """A hotel's reviews, newest first, with the span of each opinion."""
    return list_reviews(data(), find_hotel(data(), hotel_id), ReviewFilter(**wanted))


@blueprint.get("/reviews")
@blueprint.arguments(CityReviewParameters(), location="query")
@blueprint.answer
def city_reviews(asked: dict[str, Any]) -> CityReviews:
    """A city's reviews that have some words, newest first, and the hotels that they are at."""
    return search_city_reviews(data(), find_city(data(), asked.pop("city")), **asked)


@blueprint.post("/wishes/from-review")
@blueprint.arguments(PastReview())
@blueprint.answer
def review_wishes(review: dict[str, Any]) -> ReviewWishes:
    """The wishes in a review that the traveller wrote, each with its reason and its `want` for a search."""
    return wishes_from_review(data(), settings().review_reader, review["text"])


@blueprint.get("/aspects")
@blueprint.answer
def aspects() -> Aspects:
    """The aspects that can be wished for, most mentioned first."""
    return Aspects(list_aspects(data()))


@blueprint.get("/needs")
@blueprint.answer
def needs() -> Needs:
    """The things that a hotel can have or lack. A wish takes their ids."""
    return Needs(list(all_needs(data()).values()))


@blueprint.get("/cities")
@blueprint.answer
def cities() -> Cities:
    """The covered cities, largest first."""
    return Cities(list_cities(data()))


@blueprint.get("/places")
@blueprint.arguments(PlaceParameters(), location="query")
@blueprint.answer
def places(typed: dict[str, Any]) -> Places:
    """Places whose name starts with the text, those near covered hotels first."""
    return Places(suggest_places(data(), typed["q"], typed["limit"]))
