"""What the review reader finds in one text. That reader belongs to ingest, so a command hands it in."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot


class Judgement(NamedTuple):
    aspect: str | None  # None for a thing, such as a lift, that belongs to no aspect
    polarity: Polarity
    confidence: float  # 0 to 1


class NeedMention(NamedTuple):
    need: str
    has: bool
    confidence: float


@dataclass(frozen=True)
class ReadClause:
    start: int
    end: int
    judgements: list[Judgement] = field(default_factory=list)
    needs: list[NeedMention] = field(default_factory=list)


@dataclass(frozen=True)
class ReadReview:
    clauses: list[ReadClause]  # those in which something was found, in order
    language: str | None
    is_foreign: bool  # the reader does not know that language


class ReviewReader(Protocol):
    def read(self, data: Snapshot, text: str) -> ReadReview:
        """With this database's aspects and needs. It may raise ModelMissingError."""
