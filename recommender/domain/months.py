"""Months as whole numbers, so that ages are differences."""

from datetime import date


def month_number(day: date) -> int:
    return day.year * 12 + day.month - 1


def first_day(month: int) -> date:
    return date(month // 12, month % 12 + 1, 1)
