"""From one row's cells to a review, or to the reason why it is none."""

from datetime import timedelta
from functools import lru_cache

from ingest.sources import limits
from ingest.sources.columns import cell_picker
from ingest.sources.dates import Dated, parse_date, parse_past_date
from ingest.sources.fields import Review, ReviewCells
from ingest.sources.hotel_parsing import HotelParser
from ingest.sources.layout import Layout
from ingest.sources.pages import site_name
from ingest.sources.replies import is_reply, opens_like_a_letter
from ingest.sources.rows import Rejection, Row
from ingest.sources.sampling import sums_up
from ingest.sources.scores import parse_mark
from ingest.sources.trips import TripParser
from ingest.sources.values import clean_name, clean_text, is_missing, plain

_NEARLY_A_YEAR = timedelta(days=364)
_TOO_LONG = f"a text is longer than {limits.TEXT_CHARACTERS:,} characters, the limit"


class ReviewParser:
    """For one pass over a file. Dates and scores repeat, so each spelling is parsed once."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._cells = cell_picker(layout.columns, ReviewCells)
        self._hotels = HotelParser(layout)
        self._trips = TripParser(layout.has_foreign_trips)
        self._date = lru_cache(50_000)(self._parse_date)
        self._score = lru_cache(5_000)(self._parse_score)

    def parse(self, row: Row) -> Review | Rejection:
        cells = self._with_more_texts(row) if self._layout.more_texts else self._cells(row)
        if len("".join(cells)) > limits.TEXT_CHARACTERS and max(map(len, cells)) > limits.TEXT_CHARACTERS:
            return Rejection(row.line, _TOO_LONG)
        hotel = self._hotels.parse(row)
        if isinstance(hotel, str):
            return Rejection(row.line, hotel)
        site, unreadable = cells.site and site_name(cells.site), hotel.unreadable
        dated, score = (
            self._date(cells.date, cells.scraped, cells.stay_date),
            self._score(cells.score, site, cells.scale),
        )
        if dated is None and not is_missing(cells.date):
            unreadable += ("date",)
        if score is None and not is_missing(cells.score):
            unreadable += ("score",)
        review = Review(
            row.line,
            hotel.facts,
            clean_text(cells.title),
            clean_text(cells.liked),
            clean_text(cells.disliked),
            clean_text(cells.text),
            dated.day if dated else None,
            score,
            self._trips.parse(cells.tags, cells.party, cells.purpose, cells.room),
            clean_name(cells.nationality[:100]),
            clean_name(cells.guest[:200]),
            unreadable,
            _own_id(cells.id, site) if cells.id else None,
            dated.is_rough if dated else False,
        )
        if score is None and self._is_reply(review):
            return Rejection(row.line, "it is the hotel's reply")
        if review.liked or review.disliked or review.text or review.title:
            return review
        if score is None:
            return Rejection(row.line, "it has no text and no score")
        return Rejection(row.line, "it sums up the other rows") if dated is None and sums_up(row) else review

    def _with_more_texts(self, row: Row) -> ReviewCells:
        cells = self._cells(row)._asdict()
        for field, numbers in self._layout.more_texts.items():
            texts = map(clean_text, [cells[field], *(plain(row.cells[number]) for number in numbers)])
            cells[field] = "\n".join(filter(None, texts))
        return ReviewCells(**cells)

    def _is_reply(self, review: Review) -> bool:
        text = review.text or ""
        return self._layout.has_replies_as_rows and opens_like_a_letter(text) and is_reply(text)

    def _parse_date(self, text: str, scraped_on: str, stayed_on: str) -> Dated | None:
        dating = self._layout.dating
        scraped, stayed = parse_date(scraped_on, dating), parse_past_date(stayed_on, dating)
        latest = scraped.day if scraped else stayed.day + _NEARLY_A_YEAR if stayed else None
        return parse_past_date(text, dating, latest)

    def _parse_score(self, text: str, site: str, out_of: str) -> float | None:
        mark, stated, scales = parse_mark(text), parse_mark(out_of), self._layout.scales
        scale = stated.value if stated and stated.value > 0 else scales.by_site.get(site, scales.usual)
        return mark.out_of_ten(scale) if mark else None


def _own_id(text: str, site: str) -> str | None:
    """Two sites may give one id to different reviews."""
    return None if is_missing(text) else f"{site}:{text.strip()[:200]}".removeprefix(":")
