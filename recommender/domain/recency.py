"""What "now" is for a hotel and for a city. No single date decides it, since any one can be a typo."""

import math
from collections.abc import Mapping, Sequence
from datetime import date

from recommender.domain.months import MONTHS_IN_QUARTER, UNDATED, month_number

# A hotel's present is the latest month that this many of its reviews reach, and this share of them.
PRESENT_REVIEWS, PRESENT_SHARE = 3, 0.02
STRAY_MONTHS = 12  # after the present, beyond which a review is not charted
QUARTERS_CHARTED = 12
CHARTED_REVIEWS = 3  # a quarter with fewer would be noise

# A city's present is the latest month that this many of its hotels' reviews reach, and this share of them.
PRESENT_HOTELS, PRESENT_HOTEL_SHARE = 2, 0.25
STALE_MONTHS = 6


def present_month(reviews_by_month: Mapping[int, int]) -> int:
    """The month from which one hotel's reviews are aged, or UNDATED if none has a date."""
    months = sorted(reviews_by_month.keys() - {UNDATED}, reverse=True)
    needed = max(PRESENT_REVIEWS, PRESENT_SHARE * sum(reviews_by_month[month] for month in months))
    for month in months:
        needed -= reviews_by_month[month]
        if needed <= 0:
            return month
    return min(months, default=UNDATED)


def charted_quarters(reviews_by_month: Mapping[int, int]) -> range:
    """The quarters that one hotel's chart covers, and so its trends: up to twelve, to the last that has a review."""
    latest = present_month(reviews_by_month) + STRAY_MONTHS
    quarters = [month // MONTHS_IN_QUARTER for month in reviews_by_month if UNDATED < month <= latest]
    return range(min(quarters), max(quarters) + 1)[-QUARTERS_CHARTED:] if quarters else range(0)


def city_present(last_reviews: Sequence[date]) -> int:
    """From the date of each hotel's last review. UNDATED where there are too few to say."""
    months = sorted(map(month_number, last_reviews), reverse=True)
    needed = max(PRESENT_HOTELS, math.ceil(PRESENT_HOTEL_SHARE * len(months)))
    return months[needed - 1] if len(months) >= needed else UNDATED


def is_stale(last_review: date | None, present: int) -> bool:
    """Whether a hotel's reviews stopped long before those of its city."""
    return last_review is not None and present - month_number(last_review) > STALE_MONTHS
