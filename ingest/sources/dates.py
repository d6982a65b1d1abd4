"""Dates in any usual spelling, with the order of day and month settled from the whole file."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Literal

from dateutil import parser

from recommender.domain.errors import UserError

Order = Literal["dmy", "mdy"]

EARLIEST = date(1990, 1, 1)
_NUMERIC = re.compile(r"(?P<first>\d{1,2})(?P<mark>[/.-]) ?(?P<second>\d{1,2})(?P=mark) ?(?P<year>\d{4}|\d{2})\b")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})(?P<mark>[/.-]?)(?P<month>\d{1,2})(?P=mark)(?P<day>\d{1,2})(?!\d)")
_KAGGLE_SPELLING = re.compile(r"[1-9]\d?/[1-9]\d?/\d{4}")
_TIME = re.compile(r"[T ]+\d{1,2}:\d\d.*")
_EXCEL_EPOCH = date(1899, 12, 30)


def day_part(text: str) -> str:
    return _TIME.sub("", text) if ":" in text else text


def settle_order(table: str, spellings: Mapping[str, int], is_kaggle_layout: bool) -> Order | None:
    """None where no date depends on it."""
    votes: Counter[Order] = Counter()
    doubtful = []
    for text, count in spellings.items():
        if found := _NUMERIC.match(text):
            first, second = int(found["first"]), int(found["second"])
            if max(first, second) > 12 and parse_date(text, None):
                votes["dmy" if first > 12 else "mdy"] += count
            elif first != second and found["mark"] != "." and parse_date(text, "dmy"):
                doubtful.append(text)
    if not doubtful:
        return None
    for order, count in votes.items():
        if count >= 0.9 * votes.total():
            return order
    if not votes and is_kaggle_layout and all(map(_KAGGLE_SPELLING.fullmatch, doubtful)):
        return "mdy"
    why = "its other dates use both orders" if votes else "no other date settles it"
    raise UserError(
        f"In {table}, the date {doubtful[0]} could be day first or month first, and {why}. "
        "Give --date-order dmy or --date-order mdy."
    )


def parse_date(text: str, order: Order | None) -> date | None:
    """None for nonsense, and for a day that has not come: one such typo would make every other review look old."""
    try:
        day = _parse(text, order)
    except (ValueError, OverflowError, OSError):
        return None
    return day if EARLIEST <= day <= date.today() + timedelta(days=1) else None


def _parse(text: str, order: Order | None) -> date:
    if found := _NUMERIC.match(text):
        first, second, year = int(found["first"]), int(found["second"]), int(found["year"])
        day_first = first > 12 or (second <= 12 and (order == "dmy" or (order is None and found["mark"] == ".")))
        year += 0 if year > 99 else 2000 if year < 90 else 1900
        return date(year, second, first) if day_first else date(year, first, second)
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return _EXCEL_EPOCH + timedelta(days=int(text[:5]))
    if re.fullmatch(r"\d{10}(\d{3})?(\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC).date()
    if found := _YEAR_FIRST.match(text):
        return date(int(found["year"]), int(found["month"]), int(found["day"]))
    if not re.search(r"\d{4}|\d[ -][^\W\d]{3,}[ -]\d\d", text):
        raise ValueError("no year")
    # A missing month or year falls back to year 1, which is then out of range.
    return parser.parse(text[:60], default=datetime(1, 1, 1), fuzzy=True, ignoretz=True, dayfirst=True).date()
