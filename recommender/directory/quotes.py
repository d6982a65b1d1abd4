"""Guests' own words about a wish."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import Select, bindparam, func, select

from recommender.domain.answers import About
from recommender.domain.apostrophes import ENGLISH
from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.storage.spans import quoted_text, reading_of
from recommender.storage.tables import opinions, quotes, readings, reviews
from recommender.wishes.wish import Wish

SPARES = 3
ALIKE = 0.6  # share of words in common

_STORED = (
    select(*quotes.c["hotel_id", "aspect", "polarity", "review_id", "text", "date", "party", "language"])
    .where(quotes.c.hotel_id.in_(bindparam("hotels", expanding=True)))
    .where(quotes.c.aspect.in_(bindparam("aspects", expanding=True)))
    .order_by(quotes.c.worth.desc(), quotes.c.review_id, quotes.c.number)
)


@dataclass(frozen=True)
class Quote:
    text: Annotated[str, About("The guest's own words.")]
    date: datetime.date | None
    party: str | None
    review: int
    language: Annotated[str | None, About("Its review's ISO 639 code, where that is known.")]


@dataclass(frozen=True)
class Quotes:
    praise: Quote | None
    complaint: Quote | None


class QuoteBook:
    """Hands out the most quotable quotes for some hotels, and never two alike for the same hotel."""

    def __init__(
        self, data: Snapshot, hotel_ids: Sequence[int], wishes: Sequence[Wish], languages: Sequence[str] = ()
    ) -> None:
        self._languages = languages
        self._choices: defaultdict[tuple[int, str, int], list[Any]] = defaultdict(list)
        self._shown: defaultdict[int, list[set[str]]] = defaultdict(list)
        for row in data.rows(_STORED, hotels=hotel_ids, aspects=[wish.id for wish in wishes]):
            self._choices[row.hotel_id, row.aspect, row.polarity].append(row)
        for wish in wishes:
            for row in data.rows(_about_terms(hotel_ids, wish.terms)) if wish.terms else ():
                self._choices[row.hotel_id, wish.id, row.polarity].append(row)

    def take(self, hotel_id: int, wish_id: str, polarity: Polarity) -> Quote | None:
        shown = self._shown[hotel_id]
        for row in by_language(self._choices[hotel_id, wish_id, polarity], self._languages):
            said = set(row.text.lower().split())
            if all(len(said & other) < ALIKE * len(said | other) for other in shown):
                shown.append(said)
                return Quote(text=row.text, date=row.date, party=row.party, review=row.review_id, language=row.language)
        return None

    def both(self, hotel_id: int, wish_id: str) -> Quotes:
        return Quotes(
            praise=self.take(hotel_id, wish_id, Polarity.POSITIVE),
            complaint=self.take(hotel_id, wish_id, Polarity.NEGATIVE),
        )


def by_language(rows: Sequence[Any], languages: Sequence[str]) -> list[Any]:
    """The visitor's languages first, then English, then any. Within each, the rows keep their order."""
    preferred = [*languages, ENGLISH]
    return sorted(rows, key=lambda row: preferred.index(row.language) if row.language in preferred else len(preferred))


def _about_terms(hotel_ids: Sequence[int], terms: Sequence[str]) -> Select[*tuple[Any, ...]]:
    best_first = opinions.c.quotability.desc(), opinions.c.review_id, opinions.c.number
    side = opinions.c.hotel_id, opinions.c.polarity, readings.c.language
    rank = func.row_number().over(partition_by=side, order_by=best_first)
    ranked = (
        select(opinions, readings.c.language, rank.label("rank"))
        .join_from(opinions, readings, reading_of(opinions))
        .where(opinions.c.hotel_id.in_(hotel_ids), opinions.c.term.in_(terms))
        .subquery()
    )
    text = quoted_text(ranked).label("text")
    return (
        select(*ranked.c["hotel_id", "polarity", "review_id", "language"], text, *reviews.c["date", "party"])
        .join_from(ranked, reviews, reviews.c.id == ranked.c.review_id)
        .where(ranked.c.rank <= SPARES)
        .order_by(ranked.c.quotability.desc(), ranked.c.review_id, ranked.c.number)
    )
