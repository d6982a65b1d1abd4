"""A batch of reviews, tagged and cut into clauses, and the way back from a clause to its review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.reading.anchors import Anchors, opinion_anchors
from ingest.reading.channels import BOX_OF, Box
from ingest.reading.clauses import Clauses, cut_clauses
from ingest.reading.findings import FindingColumns, ReviewTexts
from ingest.reading.quotability import quotability
from ingest.reading.tagging import Tagged
from recommender.language.words import Indices


@dataclass(frozen=True)
class Batch:
    hotel_ids: Indices  # by review
    review_ids: Indices
    texts: list[str]
    review_of_text: Indices
    part_of_text: Indices
    tagged: Tagged
    clauses: Clauses
    opinions: Anchors  # as the shipped reader gives them

    @classmethod
    def of(cls, reviews: Sequence[ReviewTexts], tagger: Callable[[list[str], list[Box]], Tagged]) -> "Batch":
        numbers, parts, texts = [], [], []
        for number, review in enumerate(reviews):
            for part, text in review.parts():
                numbers.append(number)
                parts.append(part)
                texts.append(text)
        tagged = tagger(texts, [BOX_OF[part] for part in parts])
        clauses = cut_clauses(tagged)
        return cls(
            hotel_ids=np.array([review.hotel_id for review in reviews], np.intp),
            review_ids=np.array([review.id for review in reviews], np.intp),
            texts=texts,
            review_of_text=np.array(numbers, np.intp),
            part_of_text=np.array(parts, np.intp),
            tagged=tagged,
            clauses=clauses,
            opinions=opinion_anchors(tagged, clauses),
        )

    @property
    def review_of_clause(self) -> Indices:
        return self.review_of_text[self.clauses.text]

    def columns(self, found: Anchors, quality: NDArray[np.float64]) -> FindingColumns:
        """`found` is in the order of the words, and `quality` has each clause's as a quote."""
        review = self.review_of_clause[found.clause]
        return FindingColumns(
            hotel_id=self.hotel_ids[review],
            review_id=self.review_ids[review],
            number=np.arange(len(review)) - np.searchsorted(review, review),
            confidence=np.round(100 * found.confidence).astype(np.intp).clip(max=99),
            part=self.part_of_text[self.clauses.text[found.clause]],
            span_start=self.clauses.span_start[found.clause],
            span_end=self.clauses.span_end[found.clause],
            quotability=quotability(found, quality),
        )
