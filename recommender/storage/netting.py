"""A review's one verdict on an aspect. Ingest counts by it and the site lists by it, so that the two agree."""

from sqlalchemy import ColumnElement, func

from recommender.domain.reviews import Polarity
from recommender.storage.tables import opinions

MIXED = 25  # a review whose clauses on an aspect net to less than this, out of 100, is neutral on it

# For a query that groups opinions by review and aspect.
NET: ColumnElement[int] = func.sum(opinions.c.polarity * opinions.c.confidence) // func.count()


def nets_to(net: ColumnElement[int], polarity: Polarity) -> ColumnElement[bool]:
    if polarity == Polarity.NEUTRAL:
        return (net > -MIXED) & (net < MIXED)
    return net >= MIXED if polarity == Polarity.POSITIVE else net <= -MIXED
