"""Cutting a review's text where its opinions and a search's hits begin and end. The template escapes the pieces."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from recommender.domain.apostrophes import with_apostrophes
from recommender.domain.word_query import Hit
from recommender.hotel.review_list import ReviewPart, Span


class Piece(NamedTuple):
    text: str
    is_hit: bool


class Stretch(NamedTuple):
    """An opinion, or the text between two."""

    opinion: Span | None
    pieces: list[Piece]


def stretches(part: ReviewPart, language: str | None, with_opinions: bool) -> Iterator[Stretch]:
    text, done = with_apostrophes(part.text, language), 0
    for opinion in part.opinions if with_opinions else ():
        yield Stretch(None, list(_pieces(text, done, opinion.start, part.hits)))
        yield Stretch(opinion, list(_pieces(text, opinion.start, opinion.end, part.hits)))
        done = opinion.end
    yield Stretch(None, list(_pieces(text, done, len(text), part.hits)))


def _pieces(text: str, start: int, end: int, hits: Sequence[Hit]) -> Iterator[Piece]:
    for hit in hits:
        if (first := max(hit.start, start)) < (last := min(hit.end, end)):
            yield Piece(text[start:first], is_hit=False)
            yield Piece(text[first:last], is_hit=True)
            start = last
    yield Piece(text[start:end], is_hit=False)
