"""A table read as reviews. Opening one surveys the whole file, so that a doubt is raised before anything is stored."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache, lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ingest.hotels.names import restore_name
from ingest.progress import Progress
from ingest.sources import limits
from ingest.sources.columns import (
    FIELDS,
    HOTEL_FIELDS,
    check_columns,
    column_key,
    has_text,
    match_columns,
    no_hotel_column,
)
from ingest.sources.dates import Order, day_part, parse_date, settle_order
from ingest.sources.inputs import find_inputs
from ingest.sources.tables import Table, open_tables
from ingest.sources.values import (
    Trip,
    clean_name,
    clean_text,
    is_missing,
    parse_degrees,
    parse_score,
    parse_trip,
    plain,
    settle_scale,
)
from recommender.domain.errors import UserError
from recommender.domain.geometry import Point, point

_BOOKING_PAGE = re.compile(r"booking\.com/hotel/([a-z]{2})/([\w-]+)")
_SUMS_UP = re.compile(r"\s*(grand )?(total|sum|average|mean)( score| rating)?:?\s*", re.I)
_HOTEL_WORD = re.compile(r"tel\b|\b(inn|resort|lodge|suites?|house|palace|plaza|apartments?|villa|b&b)\b", re.I)


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    hotel: str | None = None
    city: str | None = None
    date_order: Order | None = None
    scale: int | None = None


class HotelFacts(NamedTuple):
    name: str
    address: str | None = None
    city: str | None = None
    region: str | None = None
    country: str | None = None
    postcode: str | None = None
    position: Point | None = None
    default_city: str | None = None  # for when neither the address nor the position gives one


class Review(NamedTuple):
    line: int
    hotel: HotelFacts
    title: str | None
    liked: str | None
    disliked: str | None
    text: str | None
    date: date | None
    score: float | None
    trip: Trip
    nationality: str | None
    guest: str | None  # never stored
    unreadable: tuple[str, ...]  # fields whose values were dropped


class Rejection(NamedTuple):
    line: int
    reason: str


def open_review_files(paths: Iterable[Path], options: ReadOptions, progress: Progress) -> list["ReviewFile"]:
    def recognised(header: list[str]) -> int:
        return len(match_columns(header, options.columns))

    opened = []
    inputs = find_inputs(paths)
    with progress.stage("Checking files", len(inputs)) as advance:
        for source in inputs:
            tables = open_tables(source, recognised)
            # A workbook may have sheets of notes beside its reviews.
            with_text = [table for table in tables if has_text(match_columns(table.header, options.columns))]
            opened += [ReviewFile(table, options) for table in with_text or tables[:1]]
            advance(1)
    return opened


class ReviewFile:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options = table, options
        self.columns = check_columns(table.name, table.header, options.columns, bool(options.hotel))
        self.rows = 0
        surveyed = itemgetter(*(self.columns.get(name, -1) for name in ("date", "score", "hotel", "address", "lat")))
        dates, scores, hotels = Counter[str](), Counter[str](), set[tuple[str, ...]]()
        for _, cells in table.rows():
            self.rows += 1
            if not isinstance(cells, str):
                day, score, *hotel = map(plain, surveyed([*cells, ""]))
                dates[day_part(day.strip()[:80])] += 1
                scores[score[:40]] += 1
                hotels.add(tuple(value[: limits.NAME_CHARACTERS] for value in hotel))
        if not self.rows:
            raise UserError(f"{table.name} has a header but no reviews.")
        if self._key("hotel") == "name" and "hotel" not in options.columns and not self._are_hotels(hotels):
            if not options.hotel:
                raise no_hotel_column(table.name, "Its 'name' column may hold the reviewers' names.")
            self.columns.setdefault("guest", self.columns.pop("hotel"))
        self._pick = itemgetter(*(self.columns.get(name, -1) for name in FIELDS))
        is_kaggle_layout = self._key("liked") == "positivereview"
        self.date_order = options.date_order or settle_order(table.name, dates, is_kaggle_layout)
        score_column = table.header[self.columns.get("score", 0)]
        self.scale = options.scale or settle_scale(table.name, score_column, scores, "liked" in self.columns)
        if not any(isinstance(row, Review) for row in self):
            first = next(row for row in self if isinstance(row, Rejection))
            raise UserError(f"No row of {table.name} could be read. At line {first.line}, {first.reason}.")

    def __iter__(self) -> Iterator[Review | Rejection]:
        hotel_of = cache(self._hotel)
        date_of = lru_cache(50_000)(lambda text: parse_date(day_part(text.strip()), self.date_order))
        score_of = lru_cache(5_000)(lambda text: parse_score(text, self.scale))
        is_text, count = self.table.form[:3] in ("CSV", "TSV"), len(HOTEL_FIELDS)
        for line, cells in self.table.rows():
            if isinstance(cells, str):
                yield Rejection(line, cells)
                continue
            values = self._pick([*cells, ""])
            if not is_text or None in values:
                values = tuple(map(plain, values))
            if max(map(len, values)) > limits.TEXT_CHARACTERS:
                yield Rejection(line, f"a text is longer than {limits.TEXT_CHARACTERS:,} characters, the limit")
                continue
            hotel, unreadable = hotel_of(*values[:count])
            liked, disliked, text, title, day, mark, tags, party, purpose, room, nationality, guest = values[count:]
            texts = [clean_text(part) if part else None for part in (title, liked, disliked, text)]
            when, score = date_of(day), score_of(mark)
            if isinstance(hotel, str):
                yield Rejection(line, hotel)
            elif score is None and not any(texts):
                yield Rejection(line, "it has no text and no score")
            elif not any(texts) and when is None and any(_SUMS_UP.fullmatch(plain(cell)) for cell in cells):
                yield Rejection(line, "it sums up the other rows")
            else:
                unreadable += ("date",) if when is None and not is_missing(day) else ()
                unreadable += ("score",) if score is None and not is_missing(mark) else ()
                about = parse_trip(tags, party, purpose, room), clean_name(nationality[:100]), clean_name(guest[:200])
                yield Review._make((line, hotel, *texts, when, score, *about, unreadable))

    def _hotel(self, *cells: str) -> tuple[HotelFacts | str, tuple[str, ...]]:
        """The hotel or why there is none, and "coordinates" if they had to be dropped."""
        *texts, lat, lng = cells
        name, url, address, city, region, country, postcode = map(clean_name, texts)
        name = name or clean_name(self.options.hotel or "")
        if page := _BOOKING_PAGE.search(url or ""):
            name, country = name or page[2].replace("-", " ").title(), country or page[1].upper()
        if not name:
            return "it names no hotel (for a file about one hotel, give --hotel NAME)", ()
        if any(len(value or "") > limits.NAME_CHARACTERS for value in (name, address, city, region, country, postcode)):
            return f"the hotel's name or address is longer than {limits.NAME_CHARACTERS} characters, the limit", ()
        position = point(parse_degrees(lat, 90), parse_degrees(lng, 180))
        position = None if position == (0, 0) else position
        unreadable = ("coordinates",) if position is None and not (is_missing(lat) and is_missing(lng)) else ()
        address = address and restore_name(address)
        given_city = clean_name(self.options.city or "")
        city = city or (None if "hotel" in self.columns and (address or position) else given_city)
        facts = HotelFacts(restore_name(name), address, city, region, country, postcode, position, given_city)
        return facts, unreadable

    def _key(self, name: str) -> str | None:
        return column_key(self.table.header[self.columns[name]]) if name in self.columns else None

    def _are_hotels(self, hotels: set[tuple[str, ...]]) -> bool:
        """A bare "name" is the hotel's in some exports and the reviewer's in others."""
        names, places = {hotel[0] for hotel in hotels}, {hotel[1:] for hotel in hotels if any(hotel[1:])}
        sound_like_hotels = sum(bool(_HOTEL_WORD.search(name)) for name in names) >= 0.3 * len(names)
        if places:
            return len(names) <= 1.5 * len(places) or sound_like_hotels
        if self.options.hotel:
            return False
        return "guest" in self.columns or sound_like_hotels or len(names) <= self.rows / 3
