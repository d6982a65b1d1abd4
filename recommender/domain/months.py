"""Months as whole numbers, so that ages are differences."""

from datetime import date

UNDATED = 0  # the month of a review that has no date
MONTHS_IN_QUARTER = 3


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def month_of_iso(day: str | None) -> int:
    return int(day[:4]) * 12 + int(day[5:7]) - 1 if day else UNDATED


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)


def quarter_start(quarter: int) -> date:
    """Quarters are numbered like months, at three months each."""
    return first_day(MONTHS_IN_QUARTER * quarter)
