"""What goes into the reader and what comes out. Fields are named as the tables' columns."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ingest.columnar import Flags, Names, Whole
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
class FindingColumns:
    """What every kind of finding has. There is one entry for each, review by review."""

    hotel_id: Whole
    review_id: Whole
    number: Whole  # within its review, from 0
    confidence: Whole  # per cent
    part: Whole  # the Part that the span is cut from
    span_start: Whole
    span_end: Whole
    quotability: Whole  # how good a quote it makes, 0 to 100


@dataclass(frozen=True, kw_only=True)
class OpinionColumns(FindingColumns):
    aspect: Names  # None for a thing, such as a cot, that belongs to no aspect
    term: Names
    polarity: Whole  # a Polarity
    absent: Flags  # the guest says that the hotel has no such thing
    is_echo: Flags  # it repeats, under value, a complaint about the price of breakfast or the like


@dataclass(frozen=True, kw_only=True)
class NeedColumns(FindingColumns):
    need: Names
    has: Flags


@dataclass(frozen=True, kw_only=True)
class AlertColumns(FindingColumns):
    alert: Names


@dataclass(frozen=True, kw_only=True)
class ReadingColumns:
    """One entry for each review of the batch, in its order, even where nothing was found."""

    hotel_id: Whole
    review_id: Whole
    tone: NDArray[np.float64]  # of all its text, -1 to 1; NaN where there was nothing to read
    language: Names  # of its longest text; None where that is unclear
    is_foreign: Flags  # some of it was left unread, being in a language that the model does not know


@dataclass(frozen=True)
class Findings:
    """What a batch of reviews says."""

    opinions: OpinionColumns
    needs: NeedColumns
    alerts: AlertColumns
    readings: ReadingColumns
    effort: int  # what reading them took, in words of the quick reader

    @property
    def reviews(self) -> int:
        return len(self.readings.review_id)

    @property
    def foreign_reviews(self) -> int:
        return int(np.count_nonzero(self.readings.is_foreign))


class Anchor(NamedTuple):
    word: str  # in base form
    aspect: str | None  # None where it is none that the reader was taught


class SampleClause(NamedTuple):
    """An English clause as the shipped reader sees it, before a corpus's own models have a say. They learn from it."""

    hotel_id: int
    text: str
    words: list[str]  # in base form
    box: int  # 1 liked, -1 disliked, 0 free text
    anchors: tuple[Anchor, ...]
    verdict: float  # the mean of its opinions, -1 to 1, or NaN
    leaning: float  # the log-odds of praise against complaint, if it judges at all
