"""One city's estimates as the rows that are served."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ingest.scoring.estimate import Estimates
from ingest.scoring.evidence import Array, Evidence
from ingest.scoring.in_city import city_standings, watch_out
from ingest.scoring.trends import Changes, trends
from recommender.domain.months import quarter_start
from recommender.domain.reviews import OVERALL

MARGIN_ERRORS = 1.645  # a 90% interval
SMALLEST_SHIFT = 0.02  # worth storing for an aspect that these travellers did not mention


class ScoreRow(NamedTuple):
    hotel_id: int
    aspect: str
    score: float
    margin: float
    standing: float | None
    reviews: int
    praise: int = 0
    neutral: int = 0
    complaints: int = 0
    trend: int = 0
    trend_since: str | None = None
    lacking: bool = False
    watch_out: bool = False


class TravellerRow(NamedTuple):
    hotel_id: int
    traveller: str
    aspect: str
    shift: float
    reviews: int
    praise: int = 0
    neutral: int = 0
    complaints: int = 0


def score_rows(evidence: Evidence, estimates: Estimates) -> Iterator[ScoreRow]:
    counts, moving = evidence.everyone.counts, trends(evidence.history)
    scores, margins = estimates.scores.by_aspect.round(3), _margins(estimates.errors.by_aspect)
    standings = city_standings(estimates.scores.by_aspect)
    warned = watch_out(counts, standings)
    overall, overall_margins = estimates.scores.overall.round(3), _margins(estimates.errors.overall)
    overall_standings = city_standings(estimates.scores.overall)
    for row, hotel_id in enumerate(evidence.hotel_ids.tolist()):
        reviews = counts.reviews.item(row)
        for column, aspect in enumerate(evidence.aspect_ids):
            cell = row, column
            yield ScoreRow(
                hotel_id=hotel_id,
                aspect=aspect,
                score=scores.item(cell),
                margin=margins.item(cell),
                standing=_known(standings.item(cell)),
                reviews=reviews,
                praise=counts.praise.item(cell),
                neutral=counts.neutral.item(cell),
                complaints=counts.complaints.item(cell),
                trend=moving.by_aspect.direction.item(cell),
                trend_since=_since(moving.by_aspect, row, column),
                lacking=estimates.lacking.item(cell),
                watch_out=warned.item(cell),
            )
        yield ScoreRow(
            hotel_id=hotel_id,
            aspect=OVERALL,
            score=overall.item(row),
            margin=overall_margins.item(row),
            standing=_known(overall_standings.item(row)),
            reviews=reviews,
            trend=moving.overall.direction.item(row),
            trend_since=_since(moving.overall, row, column=0),
        )


def traveller_rows(evidence: Evidence, estimates: Estimates) -> Iterator[TravellerRow]:
    """Hotel by hotel, which is the table's order and so the quickest to write."""
    for row in range(len(evidence.hotel_ids)):
        for traveller, guests in evidence.travellers.items():
            if guests.counts.reviews.item(row):
                yield from _shifts(evidence, estimates, row, traveller)


def _shifts(evidence: Evidence, estimates: Estimates, row: int, traveller: str) -> Iterator[TravellerRow]:
    theirs, counts = estimates.traveller_scores[traveller], evidence.travellers[traveller].counts
    hotel_id, reviews = evidence.hotel_ids.item(row), counts.reviews.item(row)
    shifts = (theirs.by_aspect[row] - estimates.scores.by_aspect[row]).round(3).tolist()
    said = counts.praise[row].tolist(), counts.neutral[row].tolist(), counts.complaints[row].tolist()
    for aspect, shift, praise, neutral, complaints in zip(evidence.aspect_ids, shifts, *said, strict=True):
        if praise or neutral or complaints or abs(shift) >= SMALLEST_SHIFT:
            yield TravellerRow(hotel_id, traveller, aspect, shift, reviews, praise, neutral, complaints)
    overall_shift = (theirs.overall[row] - estimates.scores.overall[row]).round(3).item()
    yield TravellerRow(hotel_id, traveller, OVERALL, overall_shift, reviews)


def _since(changes: Changes, row: int, column: int) -> str | None:
    return quarter_start(changes.since.item(row, column)).isoformat() if changes.direction.item(row, column) else None


def _margins(errors: Array) -> Array:
    return np.round(MARGIN_ERRORS * errors, 2)


def _known(standing: float) -> float | None:
    return None if math.isnan(standing) else standing
