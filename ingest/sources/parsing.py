"""From one row's cells to a review, or to the reason why it is none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from ingest.hotels.names import restore_name
from ingest.sources import limits
from ingest.sources.columns import cell_picker
from ingest.sources.dates import Order, day_part, parse_date
from ingest.sources.fields import HotelCells, HotelFacts, Review, ReviewCells
from ingest.sources.rows import Rejection, Row
from ingest.sources.values import clean_name, clean_text, is_missing, parse_degrees, parse_score, parse_trip, plain
from recommender.domain.geometry import point

_BOOKING_PAGE = re.compile(r"booking\.com/hotel/(?P<country>[a-z]{2})/(?P<name>[\w-]+)")
_SUMS_UP = re.compile(r"\s*(grand )?(total|sum|average|mean)( score| rating)?:?\s*", re.I)
_TOO_LONG = f"a text is longer than {limits.TEXT_CHARACTERS:,} characters, the limit"


@dataclass(frozen=True, kw_only=True)
class Layout:
    """All that must be settled about a file before its rows can be read."""

    columns: Mapping[str, int]  # each field's column number
    date_order: Order | None
    scale: int
    default_hotel: str | None
    default_city: str | None


class _ParsedHotel(NamedTuple):
    facts: HotelFacts
    unreadable: tuple[str, ...]


class ReviewParser:
    """For one pass over a file. Hotels, dates and scores repeat, so each spelling is parsed once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._hotel_cells = cell_picker(layout.columns, HotelCells)
        self._review_cells = cell_picker(layout.columns, ReviewCells)
        self._hotel = cache(self._parse_hotel)
        self._date = lru_cache(50_000)(lambda text: parse_date(day_part(text.strip()), layout.date_order))
        self._score = lru_cache(5_000)(lambda text: parse_score(text, layout.scale))

    def parse(self, row: Row) -> Review | Rejection:
        hotel_cells, cells = self._hotel_cells(row), self._review_cells(row)
        if max(map(len, hotel_cells + cells)) > limits.TEXT_CHARACTERS:
            return Rejection(row.line, _TOO_LONG)
        hotel = self._hotel(hotel_cells)
        if isinstance(hotel, str):
            return Rejection(row.line, hotel)
        day, score, unreadable = self._date(cells.date), self._score(cells.score), hotel.unreadable
        if day is None and not is_missing(cells.date):
            unreadable += ("date",)
        if score is None and not is_missing(cells.score):
            unreadable += ("score",)
        review = Review(
            line=row.line,
            hotel=hotel.facts,
            title=clean_text(cells.title),
            liked=clean_text(cells.liked),
            disliked=clean_text(cells.disliked),
            text=clean_text(cells.text),
            date=day,
            score=score,
            trip=parse_trip(cells.tags, cells.party, cells.purpose, cells.room),
            nationality=clean_name(cells.nationality[:100]),
            guest=clean_name(cells.guest[:200]),
            unreadable=unreadable,
        )
        if review.liked or review.disliked or review.text or review.title:
            return review
        if score is None:
            return Rejection(row.line, "it has no text and no score")
        if day is None and any(_SUMS_UP.fullmatch(plain(cell)) for cell in row.cells):
            return Rejection(row.line, "it sums up the other rows")
        return review

    def _parse_hotel(self, cells: HotelCells) -> _ParsedHotel | str:
        """The hotel, or why there is none."""
        name = clean_name(cells.hotel) or clean_name(self._layout.default_hotel or "")
        address, city, region = clean_name(cells.address), clean_name(cells.city), clean_name(cells.region)
        country, postcode = clean_name(cells.country), clean_name(cells.postcode)
        if page := _BOOKING_PAGE.search(clean_name(cells.url) or ""):
            name, country = name or page["name"].replace("-", " ").title(), country or page["country"].upper()
        if not name:
            return "it names no hotel (for a file about one hotel, give --hotel NAME)"
        if any(len(value or "") > limits.NAME_CHARACTERS for value in (name, address, city, region, country, postcode)):
            return f"the hotel's name or address is longer than {limits.NAME_CHARACTERS} characters, the limit"

        position = point(parse_degrees(cells.lat, 90), parse_degrees(cells.lng, 180))
        position = None if position == (0, 0) else position
        lost_position = position is None and not (is_missing(cells.lat) and is_missing(cells.lng))
        default_city = clean_name(self._layout.default_city or "")
        locates_itself = "hotel" in self._layout.columns and (address or position)
        facts = HotelFacts(
            name=restore_name(name),
            address=address and restore_name(address),
            city=city or (None if locates_itself else default_city),
            region=region,
            country=country,
            postcode=postcode,
            position=position,
            default_city=default_city,
        )
        return _ParsedHotel(facts, ("coordinates",) if lost_position else ())
