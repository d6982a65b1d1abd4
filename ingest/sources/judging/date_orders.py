"""Whether day or month comes first, where no date has a figure above 12."""

from datetime import date
from typing import NamedTuple

from ingest.sources.options import Order

FEWEST_SORTED = 5  # different days: fewer are too often in order by chance
FEWEST_STAYS = 3
WRITTEN_WITHIN = 92  # days of the stay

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


def gaps_in_days(earlier: Days, later: Days) -> list[int]:
    return [(last - first).days for first, last in zip(earlier, later, strict=False) if first and last]


def _follows_stays(reading: Reading) -> bool:
    gaps = gaps_in_days(reading.stayed, reading.written)
    return len(gaps) >= FEWEST_STAYS and all(0 <= gap <= WRITTEN_WITHIN for gap in gaps)


def _is_sorted(reading: Reading) -> bool:
    days = [day for day in reading.written if day]
    return len(set(days)) >= FEWEST_SORTED and sorted(days) in (days, days[::-1])
