"""Whether one city's hotels have lately got better or worse, beyond noise and the seasons.

A trend is worked out from the very points that the hotel's chart shows: each quarter's share of praise for an aspect,
and its mean guest score overall. The last few quarters are set against the earlier ones. The difference must stand out
both by itself and after taking away how the city's other hotels moved in the same quarters: without that, every
hotel's air conditioning gets worse each summer.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.columnar import Whole
from ingest.scoring.evidence import Array, History
from recommender.domain.recency import CHARTED_REVIEWS, QUARTERS_CHARTED

RECENT_QUARTERS = 6  # a change began within these
FEWEST_EACH_SIDE = 10
MIN_Z = 3.2  # about 1 false trend in 400, with six starts to choose from
NOTICEABLE_SHARE, NOTICEABLE_SCORE = 0.1, 0.4
# Where nearly all guests agree, a few who do not would otherwise make a trend.
LEAST_SHARE_VARIANCE, LEAST_SCORE_VARIANCE = 0.15, 1.0
STEADYING_REVIEWS = 5  # keeps a quarter with few other guests near no season at all

_QUARTERS = 1  # the axis


@dataclass(frozen=True)
class Series:
    """A chart's points, by hotel, quarters ago and aspect. Each is total / count."""

    count: Array
    total: Array

    @classmethod
    def charted(cls, count: Array, total: Array) -> "Series":
        is_shown = count >= CHARTED_REVIEWS
        return cls(count * is_shown, total * is_shown)

    @property
    def mean(self) -> Array:
        return _ratio(_over_time(self.total), _over_time(self.count))


@dataclass(frozen=True)
class Changes:
    direction: Whole  # 1 improving, -1 declining, else 0
    since: Whole  # the quarter in which it began


@dataclass(frozen=True)
class Trends:
    by_aspect: Changes
    overall: Changes  # by hotel


def trends(history: History) -> Trends:
    shares = Series.charted(history.praise + history.complaints, history.praise)
    return Trends(
        by_aspect=changes(shares, history.quarters, _share_variance(shares), NOTICEABLE_SHARE),
        overall=_overall(history),
    )


def changes(series: Series, quarters: Whole, variance: Array, noticeable: float) -> Changes:
    """`variance` is that of one review."""
    recent = _recent(series.count)
    earlier = _over_time(series.count) - recent
    error = np.sqrt(variance * (1 / recent.clip(1) + 1 / earlier.clip(1)))
    alone = steps(series)
    against_others = steps(Series(series.count, series.total - series.count * seasons(series, quarters)))
    direction = np.sign(alone)
    z_score = np.minimum(abs(alone), direction * against_others) / error
    is_real = (z_score >= MIN_Z) & (abs(alone) >= noticeable) & (np.minimum(recent, earlier) >= FEWEST_EACH_SIDE)
    z_score *= is_real & _is_plain_to_see(series, direction)
    clearest = z_score.argmax(axis=_QUARTERS, keepdims=True)
    found = np.take_along_axis(direction * (z_score > 0), clearest, _QUARTERS).squeeze(_QUARTERS)
    return Changes(found.astype(np.int64), since=np.take_along_axis(quarters, clearest.squeeze(_QUARTERS), _QUARTERS))


def steps(series: Series) -> Array:
    """The mean of the last quarter, of the last two, and so on, each less the mean of all the earlier ones."""
    return _ratio(_recent(series.total), _recent(series.count)) - _earlier_mean(series)


def seasons(series: Series, quarters: Whole) -> Array:
    """In each of a hotel's quarters, how far the other hotels were above their own means."""

    def of_others(values: Array) -> Array:
        distinct, number = np.unique(quarters, return_inverse=True)
        number = number.reshape(quarters.shape)
        city = np.zeros((len(distinct), values.shape[-1]))
        np.add.at(city, number, values)
        return np.asarray(city[number] - values)

    return of_others(series.total - series.count * series.mean) / (of_others(series.count) + STEADYING_REVIEWS)


def _overall(history: History) -> Changes:
    """By guest score. A hotel with none is charted by the share of all its opinions that were praise."""
    scores = Series.charted(history.scored, history.score_sum)
    score_variance = history.score_variance.clip(LEAST_SCORE_VARIANCE)[:, None]
    by_score = changes(scores, history.quarters, score_variance, NOTICEABLE_SCORE)

    praise, complaints = (side.sum(axis=-1, keepdims=True) for side in (history.praise, history.complaints))
    shares = Series.charted(praise + complaints, praise)
    # One guest's opinions go together, so they are worth one.
    per_review = _ratio(_over_time(shares.count), _over_time(history.readable)).clip(1)
    by_share = changes(shares, history.quarters, per_review * _share_variance(shares), NOTICEABLE_SHARE)

    has_scores = history.scored.any(axis=_QUARTERS)
    return Changes(
        direction=np.where(has_scores, by_score.direction, by_share.direction),
        since=np.where(has_scores, by_score.since, by_share.since),
    )


def _is_plain_to_see(series: Series, direction: Array) -> NDArray[np.bool_]:
    """The chart's line leans that way as a whole, and its latest point has not gone back."""
    is_point, points = (series.count > 0).astype(float), _ratio(series.total, series.count)
    time = -np.arange(QUARTERS_CHARTED, dtype=float)[:, None]
    lean = _over_time(points * (time - _ratio(_over_time(is_point * time), _over_time(is_point))))
    latest = np.take_along_axis(points, is_point.argmax(axis=_QUARTERS, keepdims=True), _QUARTERS)
    return np.asarray((direction * lean > 0) & (direction * (latest - _earlier_mean(series)) > 0))


def _share_variance(shares: Series) -> Array:
    return (shares.mean * (1 - shares.mean)).clip(LEAST_SHARE_VARIANCE)


def _earlier_mean(series: Series) -> Array:
    return _ratio(_over_time(series.total) - _recent(series.total), _over_time(series.count) - _recent(series.count))


def _recent(values: Array) -> Array:
    return values[:, :RECENT_QUARTERS].cumsum(axis=_QUARTERS)


def _over_time(values: Array) -> Array:
    return np.asarray(values.sum(axis=_QUARTERS, keepdims=True))


def _ratio(total: Array, count: Array) -> Array:
    return np.asarray(total / count.clip(1))
