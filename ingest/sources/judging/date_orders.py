"""Whether day, month or year comes first, where no single date shows it."""

import math
from datetime import date
from typing import NamedTuple

from ingest.sources.dates import has_short_year, parse_past_date
from ingest.sources.layout import Dating
from ingest.sources.options import Order

FEWEST_SORTED = 5  # different days: fewer are too often in order by chance
FEWEST = 3
WRITTEN_WITHIN = 92  # days of the stay
SCATTERED = 5 * 365  # days

Days = list[date | None]  # by row


class Reading(NamedTuple):
    order: Order
    written: Days
    stayed: Days


class Likelier(NamedTuple):
    order: Order
    why: str


def likelier_order(readings: list[Reading]) -> Likelier | None:
    if readings[0].written == readings[1].written:
        return None
    signs = {"does each review follow its stay": _follows_stays, "are the rows in order": _is_sorted}
    for why, is_so in signs.items():
        if len(fitting := list(filter(is_so, readings))) == 1:
            return Likelier(fitting[0].order, why)
    return None


def is_year_first(spellings: list[str]) -> bool:
    """Whether 24.08.17 is in 2024. Days that are taken for years scatter over decades, and into the future."""
    if len(spellings) < FEWEST or not all(map(has_short_year, spellings)):
        return False
    year_first, *others = (_span(spellings, order) for order in ("ymd", "dmy", "mdy"))
    return min(others) > max(2 * year_first, SCATTERED)


def _span(spellings: list[str], order: Order) -> float:
    """In days; endless if more than a few cannot be read so."""
    days = [dated.day for text in spellings if (dated := parse_past_date(text, Dating(order=order)))]
    return (max(days) - min(days)).days if len(days) >= 0.9 * len(spellings) else math.inf


def gaps_in_days(earlier: Days, later: Days) -> list[int]:
    return [(last - first).days for first, last in zip(earlier, later, strict=False) if first and last]


def _follows_stays(reading: Reading) -> bool:
    gaps = gaps_in_days(reading.stayed, reading.written)
    return len(gaps) >= FEWEST and all(0 <= gap <= WRITTEN_WITHIN for gap in gaps)


def _is_sorted(reading: Reading) -> bool:
    days = [day for day in reading.written if day]
    return len(set(days)) >= FEWEST_SORTED and sorted(days) in (days, days[::-1])
