"""What scores are worked out from. Each array has a row for each hotel.

An array by aspect has a column for each aspect. An array by hotel has one column, so that it lines up with the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from recommender.domain.reviews import TRAVELLERS

Array = NDArray[np.float64]
Whole = NDArray[np.int64]


@dataclass(frozen=True)
class Reviews:
    """By hotel, weighted by age."""

    count: Array
    scored: Array  # those with a guest score
    readable: Array  # those with text that was read
    score_sum: Array
    tone_sum: Array


@dataclass(frozen=True)
class Mentions:
    """By aspect, weighted by age. Praise and complaints are weighted by confidence too."""

    praise: Array
    neutral: Array
    complaints: Array
    absent: Array  # the complaints that say there is none


@dataclass(frozen=True)
class Counts:
    """Of reviews, unweighted, as travellers are shown them."""

    reviews: Whole  # by hotel; the rest are by aspect
    praise: Whole
    neutral: Whole
    complaints: Whole

    @property
    def mentions(self) -> Whole:
        return self.praise + self.neutral + self.complaints


@dataclass(frozen=True)
class Guests:
    """What some guests said: all of them, or one type of traveller."""

    reviews: Reviews
    mentions: Mentions
    counts: Counts

    @classmethod
    def silent(cls, hotels: int, aspects: int) -> "Guests":
        by_hotel, by_aspect = (hotels, 1), (hotels, aspects)
        return cls(
            Reviews(*(np.zeros(by_hotel) for _ in fields(Reviews))),
            Mentions(*(np.zeros(by_aspect) for _ in fields(Mentions))),
            Counts(
                reviews=np.zeros(by_hotel, np.int64),
                praise=np.zeros(by_aspect, np.int64),
                neutral=np.zeros(by_aspect, np.int64),
                complaints=np.zeros(by_aspect, np.int64),
            ),
        )


@dataclass(frozen=True)
class Evidence:
    hotel_ids: Sequence[int]  # ascending
    aspect_ids: Sequence[str]
    everyone: Guests
    travellers: dict[str, Guests]
    trends: Whole  # by aspect: 1 improving, -1 declining

    @classmethod
    def empty(cls, hotel_ids: Sequence[int], aspect_ids: Sequence[str]) -> "Evidence":
        hotels, aspects = len(hotel_ids), len(aspect_ids)
        return cls(
            hotel_ids,
            aspect_ids,
            everyone=Guests.silent(hotels, aspects),
            travellers={str(traveller): Guests.silent(hotels, aspects) for traveller in TRAVELLERS},
            trends=np.zeros((hotels, aspects), np.int64),
        )
