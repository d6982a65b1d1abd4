"""The geometry of the trend chart. The template draws it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import NamedTuple

from recommender.domain.recency import CHARTED_REVIEWS
from recommender.hotel.quarters import Quarter

WIDTH, HEIGHT = 360, 170
LEFT, RIGHT, TOP, BOTTOM = 38, 22, 12, 26
INSET = 8  # of the first point from the axis
DATES_SHOWN = 3
HIGHEST_FLOOR = 7  # the axis of guest scores starts here or lower
THIN_REVIEWS = 10


@dataclass(frozen=True)
class ChartPoint:
    across: float
    down: float
    thin: bool
    start: date
    value: str
    count: int


@dataclass(frozen=True)
class GridLine:
    down: float
    label: str


@dataclass(frozen=True)
class DateMark:
    across: float
    start: date


@dataclass(frozen=True)
class Average:
    """A level line across some quarters."""

    left: float
    right: float
    down: float
    value: str


@dataclass(frozen=True)
class Step:
    """The change that a trend's badge stands for."""

    before: Average
    after: Average
    since: date


@dataclass(frozen=True)
class TrendChart:
    by_score: bool
    points: list[ChartPoint]
    levels: list[GridLine]
    dates: list[DateMark]
    step: Step | None
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT


class _Measure(NamedTuple):
    value: float
    reviews: int


def trend_chart(quarters: Sequence[Quarter], aspect: str | None, trend_since: date | None) -> TrendChart | None:
    """The mean guest score by quarter, or the share of an aspect's mentions that were praise."""
    by_score = aspect is None and any(quarter.scored for quarter in quarters)
    measures = (_guest_score(quarter) if by_score else _praise_share(quarter, aspect) for quarter in quarters)
    known = {number: found for number, found in enumerate(measures) if found and found.reviews >= CHARTED_REVIEWS}
    if len(known) < 2:
        return None
    lowest = min(measure.value for measure in known.values())
    low, high = (min(math.floor(lowest), HIGHEST_FLOOR), 10) if by_score else (0, 100)

    def across(number: int) -> float:
        return round(LEFT + INSET + (WIDTH - LEFT - RIGHT - INSET) * number / (len(quarters) - 1), 1)

    def down(value: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (high - value) / (high - low), 1)

    def shown(value: float) -> str:
        return f"{value:.1f}" if by_score else f"{value:.0f}%"

    def average(numbers: list[int]) -> Average:
        mean = fmean([known[number].value for number in numbers], [known[number].reviews for number in numbers])
        return Average(across(min(numbers)) - INSET, across(max(numbers)) + INSET, down(mean), shown(mean))

    def step(since: date) -> Step:
        before = [number for number in known if quarters[number].start < since]
        return Step(average(before), average([number for number in known if number not in before]), since)

    marked = range(0, len(quarters), math.ceil(len(quarters) / DATES_SHOWN))
    return TrendChart(
        by_score=by_score,
        points=[
            ChartPoint(
                across=across(number),
                down=down(measure.value),
                thin=measure.reviews < THIN_REVIEWS,
                start=quarters[number].start,
                value=shown(measure.value),
                count=measure.reviews,
            )
            for number, measure in known.items()
        ],
        levels=[GridLine(down(value), shown(value)) for value in (low, (low + high) / 2, high)],
        dates=[DateMark(across(number), quarters[number].start) for number in marked],
        step=step(trend_since) if trend_since else None,
    )


def _guest_score(quarter: Quarter) -> _Measure | None:
    return None if quarter.guest_score is None else _Measure(quarter.guest_score, quarter.scored)


def _praise_share(quarter: Quarter, aspect: str | None) -> _Measure | None:
    said = [tally for name, tally in quarter.aspects.items() if aspect in (None, name)]
    mentions = sum(tally.praise + tally.complaints for tally in said)
    return _Measure(100 * sum(tally.praise for tally in said) / mentions, mentions) if mentions else None
