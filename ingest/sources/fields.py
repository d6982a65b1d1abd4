"""The fields of a review file: first as cells of plain text, then as clean values.

A new field needs a cell and a value here, a meaning in judging/meanings.toml, a judge, and a line where it is parsed.
"""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from recommender.domain.geometry import Point


class HotelCells(NamedTuple):
    """A cell is empty where the file has no such column."""

    hotel: str
    hotel_id: str
    url: str
    address: str
    district: str
    city: str
    region: str
    country: str
    postcode: str
    lat: str
    lng: str
    position: str  # both in one cell


class ListingCells(NamedTuple):
    price: str
    currency: str
    price_date: str
    check_out: str
    nights: str
    stars: str
    photo: str


class ReviewCells(NamedTuple):
    """Those of a batch of rows, as columns."""

    liked: list[str]
    disliked: list[str]
    text: list[str]
    title: list[str]
    date: list[str]
    score: list[str]
    tags: list[str]
    party: list[str]
    purpose: list[str]
    room: list[str]
    nationality: list[str]
    guest: list[str]
    id: list[str]
    site: list[str]
    scale: list[str]
    scraped: list[str]
    stay_date: list[str]  # only to give a year to a date that has none


FIELDS = (*HotelCells._fields, *ListingCells._fields, "facilities", *ReviewCells._fields)


class Listing(NamedTuple):
    """What a file says of a hotel besides its name and place."""

    price: float | None = None  # of one night
    currency: str | None = None  # ISO 4217
    price_date: date | None = None
    stars: float | None = None
    photo: str | None = None  # an http or https address, as is the next
    url: str | None = None
    facilities: tuple[str, ...] = ()  # as the file words them


class HotelFacts(NamedTuple):
    name: str
    address: str | None = None
    city: str | None = None
    region: str | None = None
    country: str | None = None
    postcode: str | None = None
    position: Point | None = None
    default_city: str | None = None  # for when neither the address nor the position gives one
    district: str | None = None
    page_key: str | None = None  # a site's own name for the hotel, such as "booking:fr/caron" or "tripadvisor:d123"
    listing: Listing | None = None


class ListedHotel(NamedTuple):
    """A row of a file that has no reviews."""

    line: int
    hotel: HotelFacts
    unreadable: tuple[str, ...]


class Trip(NamedTuple):
    party: str | None
    purpose: str | None
    room_type: str | None
    tags: str | None  # in a form that re-saving does not change


@dataclass(frozen=True)
class Reviews:
    """A batch of them, as columns."""

    place: list[int]  # among the batch's rows, several of which may share a line
    line: list[int]
    hotel: list[HotelFacts]
    title: list[str | None]
    liked: list[str | None]
    disliked: list[str | None]
    text: list[str | None]
    date: list[date | None]
    is_date_rough: list[bool]  # only its month was given, or how long ago it was
    score: list[float | None]
    trip: list[Trip]
    nationality: list[str | None]
    guest: list[str | None]  # never stored
    own_id: list[str | None]  # the site's id for the review, never a mere row number
    unreadable: list[tuple[str, ...]]  # fields whose values were dropped
