"""The nouns most praised and most complained of, for the word clouds."""

from sqlalchemy import ColumnElement, func, select

from recommender.directory.aspects import NOUN_ORIGINS
from recommender.domain.text import shown_term
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import term_tallies, terms

CLOUD_TERMS = 70


def praised_terms(data: Snapshot, hotel_id: int | None = None) -> dict[str, int]:
    return _commonest(data, term_tallies.c.praise, hotel_id)


def complained_of_terms(data: Snapshot, hotel_id: int | None = None) -> dict[str, int]:
    return _commonest(data, term_tallies.c.complaints, hotel_id)


def _commonest(data: Snapshot, side: ColumnElement[int], hotel_id: int | None) -> dict[str, int]:
    """In reviews, of one hotel or of all."""
    nouns, reviews = select(terms.c.term).where(terms.c.origin.in_(NOUN_ORIGINS)), func.sum(side).label("reviews")
    query = select(term_tallies.c.term, reviews).where(term_tallies.c.term.in_(nouns), side > 0)
    if hotel_id:
        query = query.where(term_tallies.c.hotel_id == hotel_id)
    ordered = query.group_by(term_tallies.c.term).order_by(reviews.desc(), term_tallies.c.term)
    return {shown_term(row.term): row.reviews for row in data.rows(ordered.limit(CLOUD_TERMS))}
