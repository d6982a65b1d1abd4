"""A city's served figures as the tables' columns."""

from dataclasses import dataclass

import numpy as np

from ingest.columnar import Flags, Names, Whole
from ingest.scoring.evidence import Array, Evidence
from ingest.scoring.served import Served
from recommender.domain.months import quarter_start
from recommender.domain.reviews import OVERALL

SMALLEST_SHIFT = 0.02  # worth storing for an aspect that these travellers did not mention


@dataclass(frozen=True)
class Mentioned:
    hotel_id: Whole
    aspect: Names
    reviews: Whole
    praise: Whole
    neutral: Whole
    complaints: Whole


@dataclass(frozen=True)
class ScoreRows(Mentioned):
    score: Array
    margin: Array
    standing: Array
    trend: Whole
    trend_since: list[str | None]
    lacking: Flags
    watch_out: Flags


@dataclass(frozen=True)
class TravellerRows(Mentioned):
    traveller: Names
    shift: Array


def score_rows(city: Evidence, served: Served, chosen: Flags) -> ScoreRows:
    """`chosen` is by hotel and column."""
    counts, (row, column) = city.everyone.counts, np.nonzero(chosen)
    return ScoreRows(
        hotel_id=city.hotel_ids[row],
        aspect=_aspects(city)[column],
        reviews=counts.reviews[row, 0],
        praise=_with_overall(counts.praise)[chosen],
        neutral=_with_overall(counts.neutral)[chosen],
        complaints=_with_overall(counts.complaints)[chosen],
        score=served.score[chosen],
        margin=served.margin[chosen],
        standing=served.standing[chosen],
        trend=served.trend[chosen],
        trend_since=[
            quarter_start(since).isoformat() if since else None for since in served.trend_since[chosen].tolist()
        ],
        lacking=served.lacking[chosen],
        watch_out=served.watch_out[chosen],
    )


def traveller_rows(city: Evidence, served: Served, hotels: Flags) -> TravellerRows:
    """Hotel by hotel, which is the table's order and so the quickest to write."""

    def by_traveller(name: str) -> Whole:
        return np.stack([getattr(guests.counts, name)[hotels] for guests in city.travellers.values()], axis=1)

    reviews, shift = by_traveller("reviews"), served.shift[hotels]
    praise, neutral, complaints = (_with_overall(by_traveller(name)) for name in ("praise", "neutral", "complaints"))
    is_news = (praise + neutral + complaints > 0) | (np.abs(shift) >= SMALLEST_SHIFT) | (_aspects(city) == OVERALL)
    row, traveller, column = cells = np.nonzero(is_news & (reviews > 0))
    return TravellerRows(
        hotel_id=city.hotel_ids[hotels][row],
        aspect=_aspects(city)[column],
        reviews=reviews[row, traveller, 0],
        praise=praise[cells],
        neutral=neutral[cells],
        complaints=complaints[cells],
        traveller=np.array(list(city.travellers), object)[traveller],
        shift=shift[cells],
    )


def _aspects(city: Evidence) -> Names:
    return np.array([*city.aspect_ids, OVERALL], object)


def _with_overall(counts: Whole) -> Whole:
    """No review mentions it."""
    return np.concatenate([counts, np.zeros((*counts.shape[:-1], 1), np.int64)], axis=-1)
