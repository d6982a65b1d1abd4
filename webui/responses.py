"""The API's answers, for the OpenAPI document. A test holds the real answers to these schemas."""

from typing import Any

from marshmallow import Schema
from marshmallow.fields import Boolean, Date, Dict, Float, Integer, List, Nested, String


def _about(description: str, **options: Any) -> dict[str, Any]:
    return {"metadata": {"description": description}} | options


class Quote(Schema):
    text = String(**_about("The guest's own words."))
    date = Date(allow_none=True)
    party = String(allow_none=True)
    review = Integer()


class Quotes(Schema):
    praise = Nested(Quote, allow_none=True)
    complaint = Nested(Quote, allow_none=True)


class Counts(Schema):
    praise = Integer()
    neutral = Integer()
    complaints = Integer()


class LikeYou(Counts):
    few = Boolean()


class AspectScore(Counts):
    id = String()
    label = String()
    better = String(**_about("Completes '... than 92% of Paris hotels'."))
    score = Float(**_about("0 to 10."))
    margin = Float(**_about("Half the width of a 90% interval."))
    standing = Float(**_about("The share of the city's other hotels that it beats.", allow_none=True))
    trend = String(**_about("improving or declining, where that is more than noise.", allow_none=True))
    lacking = Boolean(**_about("The hotel does not seem to have it."))
    thin = Boolean(**_about("Fewer than five reviews mention it."))
    weight = Float()
    contribution = Float(**_about("Points that this wish adds to the match."))
    city_median = Float()
    quotes = Nested(Quotes)
    quote = Nested(Quote, allow_none=True)
    like_you = Nested(LikeYou)


class Hotel(Schema):
    id = Integer()
    name = String()
    city = String()
    address = String(allow_none=True)
    lat = Float(allow_none=True)
    lng = Float(allow_none=True)
    approximate = Boolean(**_about("Its position is far from the rest of its postcode."))
    reviews = Integer()
    guest_score = Float(allow_none=True)
    last_review = Date(allow_none=True)


class GuestsLikeYou(Schema):
    traveller = String()
    reviews = Integer()
    few = Boolean()


class Result(Hotel):
    match = Float(**_about("0 to 10: the wishes' contributions, less distance_cost."))
    distance_cost = Float()
    distance_km = Float(**_about("From `near`.", allow_none=True))
    centre_km = Float(**_about("From the centre, in a search by city.", allow_none=True))
    aspects = Dict(String(), Nested(AspectScore), **_about("By wish, or `overall` when there is none."))
    strengths = List(Nested(AspectScore), **_about("What it does best, when there are no wishes."))
    watch_out = List(Nested(AspectScore))
    guests_like_you = Nested(GuestsLikeYou, allow_none=True)


class City(Schema):
    name = String()
    hotels = Integer()
    lat = Float(allow_none=True)
    lng = Float(allow_none=True)
    distance_km = Float(allow_none=True)


class Area(Schema):
    kind = String(**_about("city, near, or far: the nearest covered city, for a position far from any hotel."))
    city = String()
    distance_km = Float(allow_none=True)
    other_cities = List(Nested(City))


class Wish(Schema):
    id = String()
    label = String()
    weight = Float()
    must = Boolean()
    importance = String()
    aspect = String(allow_none=True)


class Reading(Schema):
    understood = List(Nested(Wish))
    ignored = List(String())
    not_understood = List(String())


class Loosen(Schema):
    condition = String()
    advice = String()
    hotels = Integer()


class Recommendations(Schema):
    results = List(Nested(Result))
    total = Integer()
    offset = Integer()
    area = Nested(Area)
    wishes = List(Nested(Wish))
    reading = Nested(Reading, allow_none=True)
    loosen = List(Nested(Loosen), **_about("When nothing matches, the conditions to give up."))
    refresh = Integer(**_about("The run whose data this is."))


class TermCount(Schema):
    term = String()
    label = String()
    reviews = Integer()


class Group(Schema):
    reviews = Integer()
    guest_score = Float(allow_none=True)


class Quarter(Group):
    start = Date()
    aspects = Dict(String(), Nested(Counts))


class Traveller(Group):
    id = String()
    label = String()
    most_praised = String(allow_none=True)
    most_complained_of = String(allow_none=True)


class RoomType(Group):
    name = String()


class Alternative(Hotel):
    distance_km = Float(allow_none=True)
    overall = Float()
    aspect = Nested(AspectScore)


class Profile(Hotel):
    first_review = Date(allow_none=True)
    overall = Nested(AspectScore)
    aspects = Dict(String(), Nested(AspectScore))
    opinions = Nested(Counts)
    strengths = List(String())
    weak_point = String(allow_none=True)
    terms = Dict(String(), List(Nested(TermCount)), **_about("`praised` and `complained_of`."))
    quarters = List(Nested(Quarter))
    travellers = List(Nested(Traveller))
    room_types = List(Nested(RoomType))
    alternatives = List(Nested(Alternative), **_about("Similar hotels nearby that fix the weak point."))
    refresh = Integer()


class Span(Schema):
    start = Integer(**_about("In Unicode code points."))
    end = Integer()
    polarity = String()
    aspects = List(String())


class ReviewPart(Schema):
    part = String(**_about("title, liked, disliked or text."))
    text = String()
    opinions = List(Nested(Span))


class Review(Schema):
    id = Integer()
    date = Date(allow_none=True)
    score = Float(allow_none=True)
    party = String(allow_none=True)
    purpose = String(allow_none=True)
    room_type = String(allow_none=True)
    nationality = String(allow_none=True)
    parts = List(Nested(ReviewPart))


class Reviews(Schema):
    total = Integer()
    offset = Integer()
    reviews = List(Nested(Review))


class Aspect(Schema):
    id = String()
    label = String()
    discovered = Boolean()
    mentions = Integer()
    terms = List(String())
    implied_by = List(String())


class Aspects(Schema):
    aspects = List(Nested(Aspect))


class Cities(Schema):
    cities = List(Nested(City))


class Place(Schema):
    name = String()
    kind = String()
    within = String()
    lat = Float()
    lng = Float()
    covered = Boolean(**_about("It is, or is near, a city with hotels."))


class Places(Schema):
    places = List(Nested(Place))
