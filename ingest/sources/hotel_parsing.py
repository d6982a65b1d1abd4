"""From one row's cells to the hotel that it is about, or to the reason why there is none."""

import re
from functools import lru_cache
from typing import NamedTuple

from ingest.hotels.gazetteer import gazetteer
from ingest.hotels.names import restore_name
from ingest.sources import limits
from ingest.sources.fields import HotelCells, HotelFacts, Listing
from ingest.sources.layout import Layout
from ingest.sources.listing_parsing import ListingParser
from ingest.sources.pages import hotel_page, web_address
from ingest.sources.rows import Row
from ingest.sources.values import clean_name, is_missing, parse_degrees, parse_pair, plain
from recommender.domain.geometry import Point, point

_NO_CELLS = HotelCells._make("" for _ in HotelCells._fields)
_KIND_ABOVE = re.compile(r"\A\s*\w+ *\n(?=\s*\S+ \S)")  # Booking.com's "Aparthotel", on a line above the name


class ParsedHotel(NamedTuple):
    facts: HotelFacts
    unreadable: tuple[str, ...]


class HotelParser:
    """For one pass over a file. A hotel's cells repeat, so they are parsed once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._fields = [field for field in HotelCells._fields if field in layout.columns]
        self._numbers = [layout.columns[field] for field in self._fields]
        self._listings = ListingParser(layout)
        self._hotel = lru_cache(50_000)(self._parse)

    def parse(self, row: Row) -> ParsedHotel | str:
        hotel = self._hotel(*map(row.cells.__getitem__, self._numbers))
        if isinstance(hotel, str) or not self._listings.has_columns:
            return hotel
        listing, unreadable = self._listings.parse(row)
        if known := hotel.facts.listing:
            listing = Listing._make(own or other for own, other in zip(listing, known, strict=True))
        facts = hotel.facts._replace(listing=listing if any(listing) else None)
        return ParsedHotel(facts, hotel.unreadable + unreadable)

    def _parse(self, *given: object) -> ParsedHotel | str:
        cells = _NO_CELLS._replace(**dict(zip(self._fields, map(plain, given), strict=True)))
        layout, page, hotel_id = self._layout, hotel_page(cells.url), clean_name(cells.hotel_id)
        if hotel_id and layout.known_hotels and hotel_id in layout.known_hotels.by_id:
            return ParsedHotel(layout.known_hotels.by_id[hotel_id], ())
        name = clean_name(_KIND_ABOVE.sub("", cells.hotel)) or clean_name(layout.default_hotel or "")
        name = name or (page.name if page else None)
        if not name and hotel_id and layout.known_hotels:
            return f"its hotel's id is not in {layout.known_hotels.file}"
        if not name and hotel_id and "hotel" not in layout.columns:
            name = f"Hotel {hotel_id}"
        if not name:
            return "it names no hotel (for a file about one hotel, give --hotel NAME)"
        address, position, url = clean_name(cells.address), _position(cells), web_address(cells.url)
        default_city = clean_name(layout.default_city or "")
        locates_itself = "hotel" in layout.columns and (address or position)
        facts = HotelFacts(
            name=name,
            address=address,
            city=clean_name(cells.city) or (None if locates_itself else default_city),
            region=clean_name(cells.region),
            country=clean_name(cells.country) or (page.country if page else None),
            postcode=clean_name(cells.postcode),
            district=clean_name(cells.district),
        )
        if max(len(value) for value in facts if isinstance(value, str)) > limits.NAME_CHARACTERS:
            return f"the hotel's name or address is longer than {limits.NAME_CHARACTERS} characters, the limit"
        facts = facts._replace(
            name=restore_name(name),
            address=address and restore_name(address),
            position=position,
            default_city=default_city or (_town_in(page.place) if page and page.place else None),
            page_key=page.key if page else None,
            listing=Listing(url=url) if url and (not page or page.is_hotels_own) else None,
        )
        lost_position = position is None and not all(map(is_missing, (cells.lat, cells.lng, cells.position)))
        return ParsedHotel(facts, ("coordinates",) if lost_position else ())


def _position(cells: HotelCells) -> Point | None:
    lat, lng = parse_pair(cells.position) or (cells.lat, cells.lng)
    position = point(parse_degrees(lat, 90), parse_degrees(lng, 180))
    return None if position == (0, 0) else position


@lru_cache(10_000)
def _town_in(place: str) -> str | None:
    """Of "Hue Thua Thien Hue Province", the longest beginning that is a town."""
    words = place.split()
    beginnings = (" ".join(words[:length]) for length in range(min(len(words), 4), 0, -1))
    return next((name for name in beginnings if gazetteer().named(name, None, None, None)), None)
