"""Each guest's one word on a need. Counts, quotes and lists of reviews all come from here, so they agree."""

from sqlalchemy import ColumnElement, Subquery, and_, case, func, select

from recommender.storage.repeats import is_counted
from recommender.storage.tables import need_mentions, opinions

_SAME_CLAUSE = [opinions.c[name] == need_mentions.c[name] for name in ("hotel_id", "review_id", "part", "span_start")]

# Of a row of need_mentions: above 0 where its clause praises, and below where it complains.
CLAUSE_VERDICT = (
    select(func.coalesce(func.sum(opinions.c.polarity), 0)).where(*_SAME_CLAUSE, ~opinions.c.is_echo).scalar_subquery()
)


def witnesses(*of_mentions: ColumnElement[bool]) -> Subquery:
    """A row for each review and need, with `has`, and a `verdict` that is signed like a polarity.

    One who says both ("I booked a balcony, and there was none") counts as missing it.
    """
    keys = need_mentions.c["hotel_id", "review_id", "need"]
    has = func.min(case((need_mentions.c.has, 1), else_=0)) == 1
    verdict = func.sum(CLAUSE_VERDICT)
    counted = *of_mentions, is_counted(need_mentions.c.review_id)
    return select(*keys, has.label("has"), verdict.label("verdict")).where(*counted).group_by(*keys).subquery()


def says_the_same(guest: Subquery) -> ColumnElement[bool]:
    """Joins `witnesses` to those of their mentions that are on the side on which they are counted."""
    return and_(*(guest.c[name] == need_mentions.c[name] for name in ("hotel_id", "review_id", "need", "has")))
