"""From one row's cells to a hotel's price, star class, photo and facilities."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from ingest.sources import limits
from ingest.sources.columns import cell_picker
from ingest.sources.dates import parse_date
from ingest.sources.fields import Listing, ListingCells
from ingest.sources.layout import Layout, Pricing
from ingest.sources.pages import web_address
from ingest.sources.prices import currency_in, parse_amount
from ingest.sources.rows import Row
from ingest.sources.scores import parse_mark
from ingest.sources.values import clean_name, is_missing, parse_tick, plain

_BETWEEN_FACILITIES = re.compile(r"[,;|\n•·，、]")


class ParsedListing(NamedTuple):
    listing: Listing
    unreadable: tuple[str, ...]


class Offer(NamedTuple):
    price: float  # of one night
    currency: str | None


class ListingParser:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._cells = cell_picker(layout.columns, ListingCells)
        self._listing = lru_cache(50_000)(self._parse)
        has_facilities = layout.facility_lists or layout.facility_ticks
        self.has_columns = bool(has_facilities or layout.columns.keys() & {"price", "stars", "photo"})

    def parse(self, row: Row) -> ParsedListing:
        lists = "\n".join(plain(row.cells[number]) for number in self._layout.facility_lists)
        return self._listing(self._cells(row), "\n".join([lists, *self._ticked(row)]))

    def _ticked(self, row: Row) -> Iterator[str]:
        for name, number in self._layout.facility_ticks.items():
            if (has := parse_tick(plain(row.cells[number]))) is not None:
                yield name if has else f"No {name}"

    def _parse(self, cells: ListingCells, facilities: str) -> ParsedListing:
        pricing, stars, photo = self._layout.pricing, parse_stars(cells.stars), web_address(cells.photo)
        listing = Listing(stars=stars, photo=photo, facilities=_facilities(facilities))
        offer = parse_offer(cells, pricing)
        if offer and offer.price >= pricing.least.get(offer.currency, 0):
            day = _day(cells.price_date, pricing) or pricing.day
            listing = listing._replace(price=offer.price, currency=offer.currency, price_date=day)
        read = {"price": listing.price, "stars": stars, "photo": photo}
        lost = (field for field, value in read.items() if value is None and not _is_blank(getattr(cells, field)))
        return ParsedListing(listing, tuple(lost))


def parse_offer(cells: ListingCells, pricing: Pricing) -> Offer | None:
    amount, nights = parse_amount(cells.price, pricing.decimal_mark), pricing.nights or nights_of(cells, pricing)
    if not (amount and nights):
        return None
    currency = currency_in(cells.price) or currency_in(cells.currency.upper()) or currency_in(cells.currency)
    return Offer(round(amount / nights, 2), currency or pricing.currency)


def nights_of(cells: ListingCells, pricing: Pricing) -> int | None:
    first, last, stated = _day(cells.price_date, pricing), _day(cells.check_out, pricing), parse_mark(cells.nights)
    nights = int(stated.value) if stated else (last - first).days if first and last else 0
    return nights if nights > 0 else None


def parse_stars(text: str) -> float | None:
    mark = parse_mark(text)
    return mark.value if mark and 1 <= mark.value <= 5 and mark.value % 0.5 == 0 else None


def _day(text: str, pricing: Pricing) -> date | None:
    dated = parse_date(text, pricing.dating)
    return dated.day if dated else None


def _facilities(text: str) -> tuple[str, ...]:
    items = (clean_name(item.strip("[]{}'\" ")) for item in _BETWEEN_FACILITIES.split(text[: limits.TEXT_CHARACTERS]))
    kept = dict.fromkeys(item for item in items if item and len(item) <= limits.FACILITY_CHARACTERS)
    return tuple(kept)[: limits.FACILITIES]


def _is_blank(text: str) -> bool:
    return is_missing(text) or text.strip() in ("0", "0.0", "[]")
