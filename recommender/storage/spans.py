"""Finding an opinion's own words in its review."""

from sqlalchemy import ColumnElement, FromClause, Text, case, func

from recommender.domain.reviews import Part
from recommender.storage.tables import readings, reviews


def whole_text(findings: FromClause) -> ColumnElement[str]:
    """The part of the review that a span is in, for a query that joins findings to their reviews."""
    return case({int(part): reviews.c[part.name.lower()] for part in Part}, value=findings.c.part)


def quoted_text(findings: FromClause) -> ColumnElement[str]:
    """As stored, and so not for showing: `directory.quotes` masks contact details first."""
    length = findings.c.span_end - findings.c.span_start
    return func.substr(whole_text(findings), findings.c.span_start + 1, length, type_=Text)


def reading_of(findings: FromClause) -> ColumnElement[bool]:
    """Joins a finding to its review's reading, which has the language."""
    return (readings.c.hotel_id == findings.c.hotel_id) & (readings.c.review_id == findings.c.review_id)
