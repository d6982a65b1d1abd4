"""A hotel's last two quarters, and the year before them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from recommender.domain.months import MONTHS_IN_QUARTER, UNDATED, first_day
from recommender.domain.recency import present_month

RECENT, BEFORE, YEAR_AGO = "recent", "before", "year-ago"
YEAR = 12  # months


@dataclass(frozen=True)
class Period:
    first_month: date
    last_month: date


def periods_of(months: Iterable[int]) -> dict[str, range]:
    """From the month of each review. They are empty where none has a date."""
    reviews = Counter(months)
    if (present := present_month(reviews)) == UNDATED:
        return dict.fromkeys((RECENT, BEFORE, YEAR_AGO), range(0))
    quarter_end = (present // MONTHS_IN_QUARTER + 1) * MONTHS_IN_QUARTER
    start = quarter_end - 2 * MONTHS_IN_QUARTER
    end = max(month for month in reviews if month < quarter_end) + 1
    return {
        RECENT: range(start, end),
        BEFORE: range(start - YEAR, start),
        YEAR_AGO: range(start - YEAR, end - YEAR),
    }


def shown_period(months: range) -> Period:
    return Period(first_day(months[0]), first_day(months[-1]))
