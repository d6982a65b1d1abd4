"""Whether a hotel is getting better or worse at something, beyond noise and the seasons.

A review's verdict is 1, 0 or -1. The trend is the slope of verdicts over the months, as a z-score. It is shown only
if it stands out both by itself and after taking away what other hotels' guests said in the same months: without
that, every hotel's air conditioning gets worse each summer.
"""

from dataclasses import dataclass

import numpy as np

from ingest.scoring.ageing import WINDOW_MONTHS, Calendar
from ingest.scoring.evidence import Array, Whole

MIN_MENTIONS = 20
MIN_Z = 3.0  # about 1 false trend in 400
STEADYING_REVIEWS = 5  # keeps a thin month near the all-time rate

_MONTHS = 1  # the axis


@dataclass(frozen=True)
class History:
    """Reviews by hotel, age in months, and aspect."""

    readable: Array  # one column for all aspects
    praise: Array
    complaints: Array

    @classmethod
    def silent(cls, hotels: int, aspects: int) -> "History":
        shape = hotels, WINDOW_MONTHS, aspects
        return cls(readable=np.zeros((hotels, WINDOW_MONTHS, 1)), praise=np.zeros(shape), complaints=np.zeros(shape))

    @property
    def verdicts(self) -> Array:
        return self.praise - self.complaints

    @property
    def mentions(self) -> Array:
        """Over all the months."""
        return np.asarray((self.praise + self.complaints).sum(axis=_MONTHS))


def directions(history: History, calendar: Calendar) -> Whole:
    """By hotel and aspect: 1 improving, -1 declining, else 0."""
    alone = slope_z(history, history.verdicts)
    against_others = slope_z(history, history.verdicts - history.readable * others_verdict(history, calendar))
    is_real = (np.minimum(abs(alone), abs(against_others)) >= MIN_Z) & (alone * against_others > 0)
    return np.where(is_real & (history.mentions >= MIN_MENTIONS), np.sign(alone), 0).astype(np.int64)


def slope_z(history: History, verdicts: Array) -> Array:
    """The slope of `verdicts` over time, in standard errors."""
    reviews = np.maximum(history.readable.sum(axis=_MONTHS), 1)
    age = np.arange(WINDOW_MONTHS, dtype=float)[:, None]
    time = ((history.readable * age).sum(axis=_MONTHS) / reviews)[:, None] - age  # since the average review
    variance = history.mentions / reviews - (history.verdicts.sum(axis=_MONTHS) / reviews) ** 2
    error = np.sqrt(np.maximum(variance * (history.readable * time**2).sum(axis=_MONTHS), 1e-9))
    return np.asarray((time * verdicts).sum(axis=_MONTHS) / error)


def others_verdict(history: History, calendar: Calendar) -> Array:
    """The mean verdict of other hotels' guests, in each month."""
    usual = calendar.verdicts.sum(axis=0) / max(calendar.readable.sum(), 1)
    verdicts = calendar.verdicts - history.verdicts + STEADYING_REVIEWS * usual
    return np.asarray(verdicts / (calendar.readable[:, None] - history.readable + STEADYING_REVIEWS))
