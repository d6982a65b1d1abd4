"""Guests' own words about one thing to fix."""

from collections.abc import Sequence
from itertools import islice

from sqlalchemy import tuple_

from recommender.directory.hotels import Hotel
from recommender.directory.quotes import Quote, featured, quotable
from recommender.domain.text import term_of
from recommender.owner.complaints import Remark
from recommender.owner.evidence import evidence_of
from recommender.owner.periods import RECENT
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions

QUOTES_SHOWN, CANDIDATES = 3, 12
KEPT_EACH_MONTH, OLDEST_MONTHS = 0.98, 36  # of a quote's worth


def thing_quotes(data: Snapshot, hotel: Hotel, thing: str, languages: Sequence[str]) -> list[Quote]:
    """The most quotable of the newer ones, each by another guest and in other words."""
    evidence = evidence_of(data, hotel)

    def worth(remark: Remark) -> float:
        months = max(evidence.periods[RECENT].stop - evidence.guests[remark.review_id].month, 0)
        return remark.worth * KEPT_EACH_MONTH ** min(months, OLDEST_MONTHS)

    remarks = sorted(evidence.remarks[thing], key=worth, reverse=True)[:CANDIDATES]
    best = [(remark.review_id, remark.number) for remark in remarks]
    key = tuple_(*opinions.c["review_id", "number"])
    rows = data.rows(
        quotable(opinions).add_columns(opinions.c.number).where(opinions.c.hotel_id == hotel.id, key.in_(best))
    )
    rows.sort(key=lambda row: best.index((row.review_id, row.number)))
    chosen: dict[str, Quote] = {}
    for quote in featured(rows, languages):
        if all(quote.review != other.review for other in chosen.values()):
            chosen.setdefault(term_of(quote.text), quote)
    return list(islice(chosen.values(), QUOTES_SHOWN))
