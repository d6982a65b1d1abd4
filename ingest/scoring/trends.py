"""Whether a hotel is getting better or worse at something, beyond noise and the seasons.

A review's verdict is 1, 0 or -1. The trend is the slope of verdicts over the months, as a z-score. It is shown only
if it stands out both by itself and after taking away what other hotels' guests said in the same months: without
that, every hotel's air conditioning gets worse each summer.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

WINDOW_MONTHS = 36
MIN_MENTIONS = 20
MIN_Z = 3.0  # about 1 false trend in 400
_STEADYING_REVIEWS = 5  # keeps a thin month near the all-time rate

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Calendar:
    """The whole corpus by age in months, within the window."""

    last_month: int
    readable: Array  # by age
    verdicts: Array  # by age and aspect: praise less complaints

    @property
    def ages(self) -> NDArray[np.int64]:
        return np.arange(len(self.readable))


@dataclass(frozen=True)
class TrendSums:
    calendar: Calendar
    directions: NDArray[np.int8]  # by hotel and aspect: 1 improving, -1 declining

    @classmethod
    def empty(cls, shape: tuple[int, ...], calendar: Calendar) -> "TrendSums":
        return cls(calendar, np.zeros(shape, np.int8))

    def add(
        self,
        review_counts: "pd.DataFrame",
        hotel: NDArray[np.intp],
        tallies: "pd.DataFrame",
        cell: tuple[NDArray[np.intp], NDArray[np.intp]],
    ) -> None:
        hotels = np.unique(hotel)
        shape = len(hotels), WINDOW_MONTHS, self.directions.shape[1]
        readable, verdicts, mentions = np.zeros((*shape[:2], 1)), np.zeros(shape), np.zeros(shape)
        age = self.calendar.last_month - review_counts["month"].to_numpy(int)
        inside = (age < WINDOW_MONTHS) & (review_counts["month"].to_numpy(int) > 0)
        where = np.searchsorted(hotels, hotel[inside]), age[inside], 0
        np.add.at(readable, where, review_counts["readable"].to_numpy(float)[inside])
        age = self.calendar.last_month - tallies["month"].to_numpy(int)
        inside = (age < WINDOW_MONTHS) & (tallies["month"].to_numpy(int) > 0)
        praise, complaints = (tallies[name].to_numpy(float)[inside] for name in ("praise", "complaints"))
        cells = np.searchsorted(hotels, cell[0][inside]), age[inside], cell[1][inside]
        np.add.at(verdicts, cells, praise - complaints)
        np.add.at(mentions, cells, praise + complaints)
        self.directions[hotels] = directions(readable, verdicts, mentions, self.calendar)


def directions(readable: Array, verdicts: Array, mentions: Array, calendar: Calendar) -> NDArray[np.int8]:
    """The arrays are hotels x ages x aspects."""
    reviews = np.maximum(readable.sum(axis=1, keepdims=True), 1)
    time = -calendar.ages[None, :, None].astype(float)
    time = time - (readable * time).sum(axis=1, keepdims=True) / reviews
    variance = mentions.sum(axis=1) / reviews[:, 0] - (verdicts.sum(axis=1) / reviews[:, 0]) ** 2
    error = np.sqrt(np.maximum(variance * (readable * time**2).sum(axis=1), 1e-9))

    usual = calendar.verdicts.sum(axis=0) / max(calendar.readable.sum(), 1)
    others = (calendar.verdicts - verdicts + _STEADYING_REVIEWS * usual) / (
        calendar.readable[:, None] - readable + _STEADYING_REVIEWS
    )
    alone, against_others = ((time * values).sum(axis=1) / error for values in (verdicts, verdicts - readable * others))
    is_real = (np.minimum(abs(alone), abs(against_others)) >= MIN_Z) & (alone * against_others > 0)
    return np.where(is_real & (mentions.sum(axis=1) >= MIN_MENTIONS), np.sign(alone), 0).astype(np.int8)
