"""What goes into a reader and what comes out, whichever reader it is. Fields are named as the tables' columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ingest.columnar import Column, plain_columns
from recommender.domain.reviews import Part


class ReviewTexts(NamedTuple):
    id: int
    hotel_id: int
    title: str | None = None
    liked: str | None = None
    disliked: str | None = None
    text: str | None = None

    def parts(self) -> list[tuple[Part, str]]:
        """The texts that the guest wrote, in reading order."""
        return [(part, text) for part, name in _PART_FIELDS.items() if (text := getattr(self, name))]

    def characters(self) -> int:
        return len(self.title or "") + len(self.liked or "") + len(self.disliked or "") + len(self.text or "")


_PART_FIELDS = {part: part.name.lower() for part in Part}


@dataclass(frozen=True, kw_only=True)
class OpinionColumns:
    """One entry for each opinion, review by review."""

    hotel_id: Column[int]
    review_id: Column[int]
    number: Column[int]  # within its review, from 0
    aspect: Column[str | None]  # None for a thing, such as a cot, that belongs to no aspect
    term: Column[str]
    polarity: Column[int]  # a Polarity
    confidence: Column[int]  # per cent
    part: Column[int]  # the Part that the span is cut from
    span_start: Column[int]
    span_end: Column[int]
    quotability: Column[int]  # how good a quote it makes, 0 to 100
    absent: Column[bool]  # the guest says that the hotel has no such thing


@dataclass(frozen=True, kw_only=True)
class ReadingColumns:
    """One entry for each review of the batch, in its order, even where nothing was found."""

    hotel_id: Column[int]
    review_id: Column[int]
    tone: Column[float | None]  # of all its text, -1 to 1; None where there was nothing to read
    is_foreign: Column[bool]  # some of it was left unread, being in another language


class Opinion(NamedTuple):
    """One entry of OpinionColumns."""

    hotel_id: int
    review_id: int
    number: int
    aspect: str | None
    term: str
    polarity: int
    confidence: int
    part: int
    span_start: int
    span_end: int
    quotability: int
    absent: bool


class Reading(NamedTuple):
    """One entry of ReadingColumns."""

    hotel_id: int
    review_id: int
    tone: float | None
    is_foreign: bool


@dataclass(frozen=True)
class Findings:
    """What a batch of reviews says. Storing uses the columns; the rows are slower, and are for a few texts."""

    opinions: OpinionColumns
    readings: ReadingColumns

    @property
    def reviews(self) -> int:
        return len(self.readings.review_id)

    @property
    def foreign_reviews(self) -> int:
        return int(np.count_nonzero(self.readings.is_foreign))

    def opinion_rows(self) -> list[Opinion]:
        return [Opinion(**entry) for entry in _entries(plain_columns(self.opinions))]

    def reading_rows(self) -> list[Reading]:
        return [Reading(**entry) for entry in _entries(plain_columns(self.readings))]


def _entries(columns: Mapping[str, Sequence[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
