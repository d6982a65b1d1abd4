"""Guests' own words about a wish."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import bindparam, func, select

from recommender.storage.snapshot import Snapshot
from recommender.storage.spans import quoted_text
from recommender.storage.tables import opinions, quotes, reviews
from recommender.wishes.wish import Wish

SPARES = 3
ALIKE = 0.6  # share of words in common

_STORED = (
    select(*quotes.c["hotel_id", "aspect", "polarity", "review_id", "text", "date", "party"])
    .where(quotes.c.hotel_id.in_(bindparam("hotels", expanding=True)))
    .where(quotes.c.aspect.in_(bindparam("aspects", expanding=True)))
    .order_by(quotes.c.worth.desc(), quotes.c.review_id, quotes.c.number)
)


class QuoteBook:
    """Hands out the most quotable quotes for some hotels, and never two alike for the same hotel."""

    def __init__(self, data: Snapshot, hotel_ids: Sequence[int], wishes: Sequence[Wish]) -> None:
        self._choices: dict[tuple[int, str, int], list[Any]] = {}
        self._shown: dict[int, list[set[str]]] = {}
        for row in data.rows(_STORED, hotels=hotel_ids, aspects=[wish.id for wish in wishes]):
            self._choices.setdefault(row[:3], []).append(row[3:])
        for wish in wishes:
            for row in data.rows(_about_terms(hotel_ids, wish.terms)) if wish.terms else ():
                self._choices.setdefault((row[0], wish.id, row[1]), []).append(row[2:])

    def take(self, hotel_id: int, wish_id: str, polarity: int) -> dict[str, Any] | None:
        shown = self._shown.setdefault(hotel_id, [])
        for review_id, text, day, party in self._choices.get((hotel_id, wish_id, polarity), ()):
            said = set(text.lower().split())
            if all(len(said & other) < ALIKE * len(said | other) for other in shown):
                shown.append(said)
                return {"text": text, "date": day and day.isoformat(), "party": party, "review": review_id}
        return None

    def both(self, hotel_id: int, wish_id: str) -> dict[str, Any]:
        return {"praise": self.take(hotel_id, wish_id, 1), "complaint": self.take(hotel_id, wish_id, -1)}


def _about_terms(hotel_ids: Sequence[int], terms: Sequence[str]) -> Any:
    best_first = opinions.c.quotability.desc(), opinions.c.review_id, opinions.c.number
    rank = func.row_number().over(partition_by=(opinions.c.hotel_id, opinions.c.polarity), order_by=best_first)
    ranked = (
        select(opinions, rank.label("rank"))
        .where(opinions.c.hotel_id.in_(hotel_ids), opinions.c.term.in_(terms))
        .subquery()
    )
    return (
        select(*ranked.c["hotel_id", "polarity", "review_id"], quoted_text(ranked), *reviews.c["date", "party"])
        .join_from(ranked, reviews, reviews.c.id == ranked.c.review_id)
        .where(ranked.c.rank <= SPARES)
        .order_by(ranked.c.rank)
    )
