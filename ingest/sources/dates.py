"""Dates in any usual spelling, with the order of day and month settled from the whole file."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from ingest.sources.layout import Dating
from ingest.sources.options import Order
from recommender.domain.errors import UserError

EARLIEST = date(1990, 1, 1)
_APART = r"(?<![\d/.-])"
_NUMERIC = re.compile(
    _APART + r"(?P<first>\d{1,2})(?P<mark>[/.-]) ?(?P<second>\d{1,2})(?P=mark) ?(?P<year>\d{4}|\d{2})\b"
)
_YEAR_FIRST = re.compile(
    _APART + r"(?P<year>\d{4})(?:[/.-] ?| ?[年년] ?)(?P<month>\d{1,2})(?:[/.-] ?| ?[月월] ?)(?P<day>\d{1,2})(?!\d)"
)
_DIGITS_ONLY = re.compile(r"(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)(?:\d{6}|T\d+Z?)?")
_YEAR_MONTH = re.compile(_APART + r"(?P<year>\d{4})(?:[/-]|\. ?(?=\d\d)| ?[年년] ?)(?P<month>\d{1,2})(?![\d/-]|\.\d)")
_MONTH_YEAR = re.compile(_APART + r"(?P<month>\d{1,2})[/.-](?P<year>\d{4})(?!\d)")
_KAGGLE_SPELLING = re.compile(r"[1-9]\d?/[1-9]\d?/\d{4}")
_TIME = re.compile(r"[T ]+\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M\b)?(?: ?(?:Z|UTC|GMT)\b)?(?: ?[+-]\d\d:?\d\d)?")
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST = 100


class Dated(NamedTuple):
    day: date
    is_rough: bool = False


class DateOrderError(UserError):
    pass


def day_part(text: str) -> str:
    """A date is taken as written, whatever its time zone."""
    text = text.strip()[:_LONGEST]
    if not text.isascii():
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)  # Arabic and full-width ones
    return _TIME.sub("", text) if ":" in text else text


def is_in_figures(text: str) -> bool:
    return _in_figures(day_part(text), "dmy") is not None


def has_short_year(text: str) -> bool:
    found = _NUMERIC.search(day_part(text))
    return bool(found and len(found["first"]) == len(found["year"]) == 2)


def settle_order(table: str, spellings: Mapping[str, int], is_kaggle_layout: bool = False) -> Order | None:
    """None where no date depends on it."""
    votes: Counter[Order] = Counter()
    doubtful = []
    for text, count in spellings.items():
        if found := _NUMERIC.search(text):
            first, second = int(found["first"]), int(found["second"])
            if max(first, second) > 12 and _in_figures(text, None):
                votes["dmy" if first > 12 else "mdy"] += count
            elif first != second and found["mark"] != "." and _in_figures(text, "dmy"):
                doubtful.append(text)
    for order, count in votes.items():
        if count >= 0.9 * votes.total():
            return order
    if not doubtful:
        return None
    if not votes and is_kaggle_layout and all(map(_KAGGLE_SPELLING.fullmatch, doubtful)):
        return "mdy"
    why = "its other dates use both orders" if votes else "no other date settles it"
    raise DateOrderError(
        f"In {table}, the date {doubtful[0]} could be day first or month first, and {why}. "
        "Give --date-order dmy or --date-order mdy."
    )


def parse_date(text: str, dating: Dating, latest: date | None = None) -> Dated | None:
    """`latest` is the last day on which the row can have been written, which gives "Aug 23" its year."""
    text = day_part(text)
    found = _in_figures(text, dating.order)
    if not found and dating.languages and not _NUMERIC.search(text):
        from ingest.sources.worded_dates import parse_worded  # dateparser is slow to load

        found = parse_worded(text, dating.languages, dating.scraped or latest, dating.counts_back)
    return found if found and found.day >= EARLIEST else None


def parse_past_date(text: str, dating: Dating, latest: date | None = None) -> Dated | None:
    """None for a day that has not come: one such typo would make every other review look old."""
    found = parse_date(text, dating, latest)
    return found if found and found.day <= date.today() + timedelta(days=1) else None


def _in_figures(text: str, order: Order | None) -> Dated | None:
    try:
        found = _unchecked(text, order)
    except (ValueError, OverflowError, OSError):
        return None
    return found if found and EARLIEST <= found.day < date(2100, 1, 1) else None


def _unchecked(text: str, order: Order | None) -> Dated | None:
    if found := _NUMERIC.search(text):
        first, second, year = int(found["first"]), int(found["second"]), int(found["year"])
        if order == "ymd" and len(found["year"]) == 2:
            return Dated(date(2000 + first, second, year))
        order = "dmy" if first > 12 or first == second else "mdy" if second > 12 else order
        order = order or ("dmy" if found["mark"] == "." else None)
        year += 0 if year > 99 else 2000 if year < 90 else 1900
        return order and Dated(date(year, second, first) if order == "dmy" else date(year, first, second))
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return Dated(_EXCEL_EPOCH + timedelta(days=int(text[:5])))
    if re.fullmatch(r"1\d{9}(\d{3}){0,3}(\.\d+)?", text):
        return Dated(datetime.fromtimestamp(int(text[:10]), UTC).date())
    if found := _YEAR_FIRST.search(text) or _DIGITS_ONLY.fullmatch(text):
        return Dated(date(int(found["year"]), int(found["month"]), int(found["day"])))
    if found := _YEAR_MONTH.search(text) or _MONTH_YEAR.search(text):
        return Dated(date(int(found["year"]), int(found["month"]), 1), is_rough=True)
    return None
