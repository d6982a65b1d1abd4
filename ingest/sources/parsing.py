"""From a batch of rows to reviews, a column at a time, and to the reasons why the other rows are none."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import chain, compress
from typing import Any

from ingest.columnar import listed_rows
from ingest.sources import limits
from ingest.sources.columns import column_texts
from ingest.sources.dates import Dated, parse_date, parse_past_date
from ingest.sources.fields import ReviewCells, Reviews
from ingest.sources.hotel_parsing import HotelParser, ParsedHotel
from ingest.sources.layout import Layout
from ingest.sources.pages import site_name
from ingest.sources.replies import is_reply, opens_like_a_letter
from ingest.sources.rows import Rejection, Row
from ingest.sources.sampling import sums_up
from ingest.sources.scores import parse_mark
from ingest.sources.trips import TripParser
from ingest.sources.values import clean_name, clean_text, is_missing

_NEARLY_A_YEAR = timedelta(days=364)
_TOO_LONG = f"a text is longer than {limits.TEXT_CHARACTERS:,} characters, the limit"


@dataclass(frozen=True)
class ParsedRows:
    reviews: Reviews
    rejections: list[Rejection]  # in the order of their lines

    @classmethod
    def joined(cls, parts: Sequence["ParsedRows"]) -> "ParsedRows":
        columns: dict[str, list[Any]] = {name: [] for name in vars(parts[0].reviews)}
        rows_before = 0
        for part in parts:
            places = [rows_before + place for place in part.reviews.place]
            for name, column in (vars(part.reviews) | {"place": places}).items():
                columns[name] += column
            rows_before += part.rows
        return cls(Reviews(**columns), [rejection for part in parts for rejection in part.rejections])

    @property
    def rows(self) -> int:
        return len(self.reviews.line) + len(self.rejections)

    @property
    def unreadable(self) -> Counter[str]:
        """For each field, the reviews that were kept without it."""
        return Counter(chain.from_iterable(self.reviews.unreadable))

    def rejecting(self, reasons: Mapping[int, str]) -> "ParsedRows":
        """`reasons` are by the reviews' numbers."""
        if not reasons:
            return self
        kept = [number for number in range(len(self.reviews.line)) if number not in reasons]
        rejections = [Rejection(self.reviews.line[number], reason) for number, reason in reasons.items()]
        return ParsedRows(listed_rows(self.reviews, kept), sorted([*self.rejections, *rejections]))


class ReviewParser:
    """For one pass over a file. Dates and scores repeat, so each spelling is parsed once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._hotels = HotelParser(layout)
        self._trips = TripParser(layout.has_foreign_trips)
        self._date = lru_cache(50_000)(self._parse_date)
        self._score = lru_cache(5_000)(self._parse_score)

    def parse(self, batch: Sequence[Row | Rejection]) -> ParsedRows:
        rejections = [row for row in batch if isinstance(row, Rejection)]
        rows = {place: row for place, row in enumerate(batch) if isinstance(row, Row)}
        cells = self._cells(list(rows.values()))
        too_long, hotels = _too_long(cells), {}
        for number, (place, row) in enumerate(rows.items()):
            hotel = _TOO_LONG if number in too_long else self._hotels.parse(row)
            if isinstance(hotel, str):
                rejections.append(Rejection(row.line, hotel))
            else:
                hotels[place] = hotel
        if len(hotels) < len(rows):
            is_kept = [place in hotels for place in rows]
            cells = ReviewCells._make(list(compress(column, is_kept)) for column in cells)
            rows = {place: rows[place] for place in hotels}
        reviews = self._reviews(rows, cells, list(hotels.values()))
        reasons = {
            number: why
            for number, row in enumerate(rows.values())
            if (why := self._why_no_review(reviews, number, row))
        }
        return ParsedRows(reviews, sorted(rejections)).rejecting(reasons)

    def _cells(self, rows: Sequence[Row]) -> ReviewCells:
        cells = {field: column_texts(rows, self._layout.columns.get(field)) for field in ReviewCells._fields}
        for field, numbers in self._layout.more_texts.items():
            parts = zip(cells[field], *(column_texts(rows, number) for number in numbers), strict=True)
            cells[field] = ["\n".join(filter(None, map(clean_text, texts))) for texts in parts]
        return ReviewCells(**cells)

    def _reviews(self, rows: Mapping[int, Row], cells: ReviewCells, hotels: Sequence[ParsedHotel]) -> Reviews:
        sites = [cell and site_name(cell) for cell in cells.site]
        dates = list(map(self._date, cells.date, cells.scraped, cells.stay_date))
        scores = list(map(self._score, cells.score, sites, cells.scale))
        unreadable = [hotel.unreadable for hotel in hotels]
        for field, values, written in (("date", dates, cells.date), ("score", scores, cells.score)):
            for number, value in enumerate(values):
                if value is None and not is_missing(written[number]):
                    unreadable[number] += (field,)
        return Reviews(
            place=list(rows),
            line=[row.line for row in rows.values()],
            hotel=[hotel.facts for hotel in hotels],
            title=_clean_texts(cells.title),
            liked=_clean_texts(cells.liked),
            disliked=_clean_texts(cells.disliked),
            text=_clean_texts(cells.text),
            date=[dated.day if dated else None for dated in dates],
            is_date_rough=[dated.is_rough if dated else False for dated in dates],
            score=scores,
            trip=list(map(self._trips.parse, cells.tags, cells.party, cells.purpose, cells.room)),
            nationality=[clean_name(cell[:100]) for cell in cells.nationality],
            guest=[clean_name(cell[:200]) for cell in cells.guest],
            own_id=[_own_id(cell, site) if cell else None for cell, site in zip(cells.id, sites, strict=True)],
            unreadable=unreadable,
        )

    def _why_no_review(self, reviews: Reviews, number: int, row: Row) -> str | None:
        score, text = reviews.score[number], reviews.text[number] or ""
        if score is None and self._layout.has_replies_as_rows and opens_like_a_letter(text) and is_reply(text):
            return "it is the hotel's reply"
        if reviews.liked[number] or reviews.disliked[number] or text or reviews.title[number]:
            return None
        if score is None:
            return "it has no text and no score"
        return "it sums up the other rows" if reviews.date[number] is None and sums_up(row) else None

    def _parse_date(self, text: str, scraped_on: str, stayed_on: str) -> Dated | None:
        dating = self._layout.dating
        scraped, stayed = parse_date(scraped_on, dating), parse_past_date(stayed_on, dating)
        latest = scraped.day if scraped else stayed.day + _NEARLY_A_YEAR if stayed else None
        return parse_past_date(text, dating, latest)

    def _parse_score(self, text: str, site: str, out_of: str) -> float | None:
        mark, stated, scales = parse_mark(text), parse_mark(out_of), self._layout.scales
        scale = stated.value if stated and stated.value > 0 else scales.by_site.get(site, scales.usual)
        return mark.out_of_ten(scale) if mark else None


def _too_long(cells: ReviewCells) -> set[int]:
    columns = (column for column in cells if max(map(len, column), default=0) > limits.TEXT_CHARACTERS)
    return {number for column in columns for number, cell in enumerate(column) if len(cell) > limits.TEXT_CHARACTERS}


def _clean_texts(cells: list[str]) -> list[str | None]:
    return [clean_text(cell) if cell else None for cell in cells]


def _own_id(text: str, site: str) -> str | None:
    """Two sites may give one id to different reviews."""
    return None if is_missing(text) else f"{site}:{text.strip()[:200]}".removeprefix(":")
