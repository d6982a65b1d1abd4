"""What scores are worked out from. Each array has a row for each hotel.

An array by aspect has a column for each aspect. An array by hotel has one column, so that it lines up with the others.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.columnar import Whole
from recommender.domain.recency import QUARTERS_CHARTED
from recommender.domain.reviews import TRAVELLERS

Array = NDArray[np.float64]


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
    """By aspect, weighted by age and confidence."""

    praise: Array
    complaints: Array


@dataclass(frozen=True)
class Counts:
    """Of reviews, unweighted, as travellers are shown them."""

    reviews: Whole  # by hotel; the rest are by aspect
    praise: Whole
    neutral: Whole
    complaints: Whole
    absent: Whole  # the complaints that say there is none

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
                absent=np.zeros(by_aspect, np.int64),
            ),
        )


@dataclass(frozen=True)
class History:
    """Unweighted, by hotel, by quarters before the last on its chart, and then by aspect or in one column."""

    readable: Array
    scored: Array
    score_sum: Array
    praise: Array
    complaints: Array
    quarters: Whole  # their numbers, by hotel and quarters ago
    score_variance: Array  # of one guest's score, by hotel

    @classmethod
    def silent(cls, hotels: int, aspects: int) -> "History":
        by_hotel, by_aspect = (hotels, QUARTERS_CHARTED, 1), (hotels, QUARTERS_CHARTED, aspects)
        return cls(
            readable=np.zeros(by_hotel),
            scored=np.zeros(by_hotel),
            score_sum=np.zeros(by_hotel),
            praise=np.zeros(by_aspect),
            complaints=np.zeros(by_aspect),
            quarters=np.zeros((hotels, QUARTERS_CHARTED), np.int64),
            score_variance=np.zeros((hotels, 1)),
        )


@dataclass(frozen=True)
class Evidence:
    hotel_ids: Whole  # ascending
    aspect_ids: Sequence[str]
    everyone: Guests
    travellers: dict[str, Guests]
    history: History

    @classmethod
    def empty(cls, hotel_ids: Sequence[int], aspect_ids: Sequence[str]) -> "Evidence":
        hotels, aspects = len(hotel_ids), len(aspect_ids)
        return cls(
            np.array(hotel_ids, np.int64),
            aspect_ids,
            everyone=Guests.silent(hotels, aspects),
            travellers={str(traveller): Guests.silent(hotels, aspects) for traveller in TRAVELLERS},
            history=History.silent(hotels, aspects),
        )

    def flattened(self) -> Array:
        """All of each hotel's figures in one row."""
        return np.hstack([array.reshape(len(array), -1) for array in self._arrays()])

    def fill(self, flattened: Array) -> None:
        start = 0
        for array in self._arrays():
            end = start + array[0].size
            array[:], start = flattened[:, start:end].reshape(array.shape), end

    def _arrays(self) -> Iterator[NDArray[Any]]:
        for guests in (self.everyone, *self.travellers.values()):
            for figures in (guests.reviews, guests.mentions, guests.counts):
                yield from vars(figures).values()
        yield from vars(self.history).values()
