"""Estimates as the rows that are served, with each hotel's standing in its city."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ingest.scoring.estimate import Estimates
from ingest.scoring.evidence import SEGMENTS, Array, Evidence
from recommender.directory.scores import MIN_CITY_HOTELS
from recommender.domain.reviews import OVERALL

MARGIN_ERRORS = 1.645  # a 90% interval

# A warning needs a bad standing, and complaints that are many, common and more than the praise.
WATCH_STANDING = 0.1
WATCH_COMPLAINTS = 5
WATCH_SHARE = 0.03
WATCH_EXCESS = 1.5  # times the city's complaints per review


class ScoreRow(NamedTuple):
    hotel_id: int
    aspect: str
    score: float
    margin: float
    standing: float | None
    praise: int
    neutral: int
    complaints: int
    trend: int
    lacking: bool
    watch_out: bool


class TravellerRow(NamedTuple):
    hotel_id: int
    traveller: str
    aspect: str
    shift: float
    praise: int
    neutral: int
    complaints: int


def score_rows(evidence: Evidence, estimates: Estimates, city_ids: Sequence[int]) -> Iterator[ScoreRow]:
    counts = _counts(evidence)
    praise, _, complaints = counts[:, 0]
    reviews = evidence.counts["reviews"][0][:, None]
    standing, city_rate = np.full(praise.shape, np.nan), np.zeros(praise.shape)
    order = np.argsort(city_ids, kind="stable")
    for city in np.split(order, np.flatnonzero(np.diff(np.asarray(city_ids)[order])) + 1):
        city_rate[city] = complaints[city].sum(axis=0) / max(reviews[city].sum(), 1)
        if len(city) >= MIN_CITY_HOTELS:
            standing[city] = _share_beaten(estimates.scores[0][city])
    lacking = estimates.presence < 0.5
    common = complaints >= np.maximum(WATCH_COMPLAINTS, reviews * np.maximum(WATCH_SHARE, WATCH_EXCESS * city_rate))
    watch_out = common & (complaints > praise) & ~(standing > WATCH_STANDING)
    trends = np.pad(evidence.trend_sums.directions, ((0, 0), (0, 1)))

    figures = (estimates.scores[0].round(3), (MARGIN_ERRORS * estimates.errors).round(2))
    standings = np.where(np.isnan(standing), None, standing.round(4))  # type: ignore[call-overload]
    columns = (*figures, standings, *counts[:, 0], trends, lacking, watch_out)
    aspect_ids = [*evidence.aspect_ids, OVERALL]
    for number, hotel_id in enumerate(evidence.hotel_ids):
        for row in zip(aspect_ids, *(column[number].tolist() for column in columns), strict=True):
            yield ScoreRow(hotel_id, *row)


def traveller_rows(evidence: Evidence, estimates: Estimates) -> Iterator[TravellerRow]:
    counts = _counts(evidence)
    aspect_ids = [*evidence.aspect_ids, OVERALL]
    for number, hotel_id in enumerate(evidence.hotel_ids):
        shifts = (estimates.scores[1:, number] - estimates.scores[0, number]).round(3).tolist()
        tallies = counts[:, 1:, number].transpose(1, 2, 0).tolist()
        for traveller, shift_row, tally_row in zip(SEGMENTS[1:], shifts, tallies, strict=True):
            if tally_row[-1][1]:
                for aspect, shift, tally in zip(aspect_ids, shift_row, tally_row, strict=True):
                    if any(tally) or abs(shift) >= 0.02:
                        yield TravellerRow(hotel_id, traveller, aspect, shift, *tally)


def _counts(evidence: Evidence) -> Any:
    """Praise, neutral and complaints, each by traveller, hotel and aspect. Overall, each review is neutral."""
    counts = np.stack([evidence.counts[name] for name in ("praise", "neutral", "complaints")]).astype(np.int32)
    counts = np.pad(counts, ((0, 0), (0, 0), (0, 0), (0, 1)))
    counts[1, ..., -1] = evidence.counts["reviews"]
    return counts


def _share_beaten(scores: Array) -> Array:
    beaten = [np.searchsorted(np.sort(column), column) for column in scores.T]
    return np.asarray(np.column_stack(beaten) / (len(scores) - 1))
