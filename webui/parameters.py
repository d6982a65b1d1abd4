"""Query parameters. These schemas validate requests, for the API and the pages alike, and document them."""

from dataclasses import dataclass
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, fields
from marshmallow.validate import Length, OneOf, Range

from recommender.directory import hotel_names
from recommender.domain import word_query
from recommender.domain.alerts import ALERT_KINDS
from recommender.domain.errors import UserError
from recommender.domain.geometry import Point
from recommender.domain.reviews import TRAVELLERS, Party, Polarity, Purpose
from recommender.hotel import need_reviews, review_list
from recommender.search import request
from recommender.wishes.past_review import MAX_CHARACTERS as LONGEST_REVIEW
from recommender.wishes.reading import MAX_CHARACTERS
from recommender.wishes.wish import MAX_WISHES

MAX_OFFSET = review_list.MAX_OFFSET


class Position(fields.String):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return Point.parse(str(value))
        except UserError as error:
            raise ValidationError(str(error)) from None


class PageNumber(fields.Integer):
    """However far past the end it is, it leads to the last page."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        return min(super()._deserialize(value, attr, data, **kwargs), MAX_OFFSET // 10)


def _text(about: str, longest: int = 100, **options: Any) -> fields.String:
    return fields.String(validate=Length(max=longest), metadata={"description": about}, **options)


def _choice(about: str, choices: Any) -> fields.String:
    return fields.String(validate=OneOf([str(choice) for choice in choices]), metadata={"description": about})


def _wishes(about: str) -> fields.List[str]:
    return fields.List(_text(about), validate=Length(max=MAX_WISHES), metadata={"description": about})


class Parameters(Schema):
    class Meta:
        unknown = EXCLUDE


class SearchParameters(Parameters):
    city = _text("A covered city. Give this, `near`, or words that name a place.")
    near = Position(metadata={"description": "LAT,LNG"})
    want = _wishes("ID or ID:WEIGHT, of an aspect, need or thing. A weight is a number, or nice, important or must.")
    must = _wishes("An aspect that a hotel must be good at, or a need that it must have.")
    lists_unknown = fields.Boolean(
        data_key="unknown",
        attribute="unknown",  # a schema has an `unknown` of its own
        metadata={"description": "List the hotels that a must for a need leaves out as unknown."},
    )
    words = _text("Wishes in words, in any of 50 languages.", MAX_CHARACTERS, data_key="q")
    drop = _wishes("A part of the words not to act on: a wish's id, place:NAME, party:PARTY or price:AMOUNT.")
    like = fields.Integer(
        validate=Range(1), metadata={"description": "A hotel's id. Ranks on what sets it apart, and leaves it out."}
    )
    party = _choice("Who is travelling.", Party)
    purpose = _choice("Why.", Purpose)
    radius = fields.Float(
        validate=Range(0, request.MAX_RADIUS_KM, min_inclusive=False),
        metadata={"description": "Kilometres from `near`, or from the city's centre."},
    )
    max_price = fields.Float(
        validate=Range(0, request.MAX_PRICE, min_inclusive=False),
        metadata={"description": "For a night. Hotels with no price in the search's currency are left out."},
    )
    currency = _text("ISO 4217 code of the prices to filter and sort on. By default, the area's commonest.", 3)
    stars = fields.Float(validate=Range(1, request.MAX_STARS), metadata={"description": "At least this star class."})
    sort = _choice("Best match, nearest or lowest price first.", request.SORTS)
    limit = fields.Integer(validate=Range(1, request.MAX_LIMIT), load_default=10)
    offset = fields.Integer(validate=Range(0, MAX_OFFSET), load_default=0)


class ReviewParameters(Parameters):
    aspect = _text("Only reviews with an opinion on this aspect.")
    term = _text("Only reviews with an opinion on this term.")
    thing = _text("The same, by any of the term's names. A search's `term:` wishes are counted so.")
    detail = _text("Only reviews that give this detail. A hotel's `summary` has the ids.")
    need = _text("Only reviews that say whether the hotel has this.")
    side = _choice("With `need`, only those on this side.", need_reviews.SIDES)
    alert = _choice("Only the reviews behind this alert.", ALERT_KINDS)
    polarity = _choice(
        "Only reviews with such an opinion. With `aspect` alone, their opinions on it net to this.",
        [polarity.name.lower() for polarity in Polarity],
    )
    traveller = _choice("Only reviews by this type of traveller.", TRAVELLERS)
    words = _text("Only reviews that have all of these words.", word_query.MAX_CHARACTERS, data_key="q")
    limit = fields.Integer(validate=Range(1, review_list.MAX_LIMIT), load_default=10)
    offset = fields.Integer(validate=Range(0, MAX_OFFSET), load_default=0)


class CityReviewParameters(Parameters):
    city = _text("A covered city.", required=True)
    words = _text("A review must have all of these words.", word_query.MAX_CHARACTERS, data_key="q", required=True)
    limit = fields.Integer(validate=Range(1, review_list.MAX_LIMIT), load_default=10)
    offset = fields.Integer(validate=Range(0, MAX_OFFSET), load_default=0)


class HotelNameParameters(Parameters):
    q = _text("Some of a hotel's name, and perhaps its city.", hotel_names.MAX_CHARACTERS, required=True)
    city = _text("Only hotels in this city.")
    limit = fields.Integer(validate=Range(1, hotel_names.MAX_LIMIT), load_default=10)


class PastReview(Parameters):
    text = _text("A review that the traveller wrote. It is neither stored nor logged.", LONGEST_REVIEW, required=True)


class PlaceParameters(Parameters):
    q = _text("The start of a place's name.", required=True)
    limit = fields.Integer(validate=Range(1, 20), load_default=8)


class PageParameters(Parameters):
    page = PageNumber(validate=Range(1), load_default=1)
    place = _text("What to call the position.")
    where = _text("A typed place.")
    trend = _text("The aspect to chart.")


@dataclass(frozen=True)
class PageView:
    """What `PageParameters` loads."""

    page: int
    place: str | None = None
    where: str | None = None
    trend: str | None = None
