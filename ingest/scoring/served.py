"""One city's figures as they are served, and which of them a refresh must write again."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from ingest.columnar import Flags, Whole, chosen_rows
from ingest.scoring.estimate import Estimates, Figures
from ingest.scoring.evidence import Array, Evidence
from ingest.scoring.in_city import city_standings, watch_out
from ingest.scoring.trends import trends

MARGIN_ERRORS = 1.645  # a 90% interval

# A hotel whose own reviews did not change keeps a figure that moved less, so that a refresh need not write them all.
LEEWAY = 0.02
SMALL_CITY_HOTELS = 50  # which cost little to write


@dataclass(frozen=True)
class Served:
    """By hotel, and then by aspect with one more column for overall."""

    hotel_ids: Whole
    score: Array
    margin: Array
    standing: Array
    trend: Whole
    trend_since: Whole  # a quarter, where there is a trend
    lacking: Flags
    watch_out: Flags
    shift: Array  # by hotel, traveller and column


@dataclass(frozen=True)
class Rewrite:
    served: Served  # as it stands afterwards
    scores: Flags  # by hotel and column
    shifts: Flags  # by hotel


def served(city: Evidence, estimates: Estimates) -> Served:
    scores, moving, never = _columns(estimates.scores), trends(city.history), np.zeros((len(city.hotel_ids), 1), bool)
    standing = city_standings(scores)
    trend = np.hstack([moving.by_aspect.direction, moving.overall.direction])
    return Served(
        hotel_ids=city.hotel_ids,
        score=scores.round(3),
        margin=np.round(MARGIN_ERRORS * _columns(estimates.errors), 2),
        standing=standing,
        trend=trend,
        trend_since=np.hstack([moving.by_aspect.since, moving.overall.since]) * (trend != 0),
        lacking=np.hstack([estimates.lacking, never]),
        watch_out=np.hstack([watch_out(city.everyone.counts, standing[:, :-1]), never]),
        shift=np.stack([_columns(theirs) - scores for theirs in estimates.traveller_scores.values()], axis=1).round(3),
    )


def rewrite(before: Served | None, now: Served, changed_hotels: Collection[int]) -> Rewrite:
    """It compares with what is stored, so the leeway cannot add up over many refreshes."""
    if before is None or len(now.hotel_ids) <= SMALL_CITY_HOTELS:
        return Rewrite(now, np.ones_like(now.lacking), np.ones(len(now.hotel_ids), bool))
    old = chosen_rows(before, np.searchsorted(before.hotel_ids, now.hotel_ids).clip(max=len(before.hotel_ids) - 1))
    is_changed = (old.hotel_ids != now.hotel_ids) | np.isin(now.hotel_ids, list(changed_hotels))
    figures = {name: (getattr(old, name), getattr(now, name)) for name in _OF_A_SCORE}
    moved = [~np.isclose(was, is_now, rtol=0, atol=LEEWAY, equal_nan=True) for was, is_now in figures.values()]
    scores = is_changed[:, None] | np.any(moved, axis=0)
    shifts = is_changed | (np.abs(now.shift - old.shift) > LEEWAY).any(axis=(1, 2))
    kept = {name: np.where(scores, is_now, was) for name, (was, is_now) in figures.items()}
    shift = np.where(shifts[:, None, None], now.shift, old.shift)
    return Rewrite(Served(hotel_ids=now.hotel_ids, shift=shift, **kept), scores, shifts)


_OF_A_SCORE = "score", "margin", "standing", "trend", "trend_since", "lacking", "watch_out"


def _columns(figures: Figures) -> Array:
    return np.hstack([figures.by_aspect, figures.overall])
