"""All that must be settled about a file before its rows can be read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from ingest.sources.fields import HotelFacts
from ingest.sources.options import Order


@dataclass(frozen=True, kw_only=True)
class Dating:
    order: Order | None = None
    languages: tuple[str, ...] = ()  # none where every date is in figures
    scraped: date | None = None
    counts_back: bool = True  # whether "2 months ago" is dated from the day of scraping


@dataclass(frozen=True, kw_only=True)
class Scales:
    usual: int = 10
    by_site: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Pricing:
    """A row's own cells come before any of these."""

    currency: str | None = None
    day: date | None = None
    dating: Dating = Dating()
    decimal_mark: str | None = None
    nights: int | None = None  # that a price is for; None where each row says
    least: Mapping[str | None, float] = field(default_factory=dict)  # that a night can cost, in each currency


@dataclass(frozen=True, kw_only=True)
class KnownHotels:
    """Those of another file, by their ids there."""

    file: str
    digest: str
    by_id: Mapping[str, HotelFacts]


@dataclass(frozen=True, kw_only=True)
class Layout:
    columns: Mapping[str, int]  # each field's column number
    more_texts: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # further columns of one field
    facility_lists: tuple[int, ...] = ()
    facility_ticks: Mapping[str, int] = field(default_factory=dict)  # the yes-or-no column of each
    totals_line: int | None = None
    default_hotel: str | None = None
    default_city: str | None = None
    known_hotels: KnownHotels | None = None
    dating: Dating = Dating()
    scales: Scales = Scales()
    pricing: Pricing = Pricing()
    has_foreign_trips: bool = False
    has_replies_as_rows: bool = False
