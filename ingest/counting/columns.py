"""What counting takes and gives. Fields are named as the tables' columns."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from ingest.reading.findings import ReviewTexts

Array = NDArray[Any]


@dataclass(frozen=True)
class StoredReviews:
    """In order of hotel, and then of id. A traveller who is unknown is an empty string."""

    id: Array
    hotel_id: Array
    title: Array
    liked: Array
    disliked: Array
    text: Array
    date: Array
    month: Array
    party: Array
    purpose: Array
    score: Array
    is_repeat: Array

    def texts(self) -> list[ReviewTexts]:
        return list(map(ReviewTexts, *(getattr(self, name).tolist() for name in ReviewTexts._fields)))

    def characters(self) -> int:
        return sum(sum(map(len, filter(None, part))) for part in (self.title, self.liked, self.disliked, self.text))


@dataclass(frozen=True)
class Periods:
    hotel_id: Array
    month: Array
    party: Array
    purpose: Array


@dataclass(frozen=True)
class ReviewCounts(Periods):
    reviews: Array
    scored: Array
    readable: Array
    score_sum: Array
    tone_sum: Array


@dataclass(frozen=True)
class Tallies(Periods):
    aspect: Array
    praise: Array
    neutral: Array
    complaints: Array
    absent: Array
    praise_confidence: Array
    complaint_confidence: Array


@dataclass(frozen=True)
class TermTallies:
    hotel_id: Array
    term: Array
    praise: Array
    complaints: Array


@dataclass(frozen=True)
class Quotes:
    hotel_id: Array
    aspect: Array
    polarity: Array
    review_id: Array
    number: Array
    worth: Array
    text: list[str]
    date: Array
    party: Array
    language: Array


@dataclass(frozen=True)
class Aggregates:
    review_counts: ReviewCounts
    tallies: Tallies
    term_tallies: TermTallies
    quotes: Quotes
