"""An opinion's own words, cut from its review by the database."""

from sqlalchemy import ColumnElement, FromClause, Text, case, func

from recommender.domain.reviews import Part
from recommender.storage.tables import readings, reviews


def quoted_text(opinions: FromClause) -> ColumnElement[str]:
    """For a query that joins `opinions`, or a selection from them, to their reviews."""
    text = case({int(part): reviews.c[part.name.lower()] for part in Part}, value=opinions.c.part)
    return func.substr(text, opinions.c.span_start + 1, opinions.c.span_end - opinions.c.span_start, type_=Text)


def reading_of(findings: FromClause) -> ColumnElement[bool]:
    """Joins a finding to its review's reading, which has the language."""
    return (readings.c.hotel_id == findings.c.hotel_id) & (readings.c.review_id == findings.c.review_id)
