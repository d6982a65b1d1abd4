"""Guests' own words about a wish."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import FromClause, Select, and_, bindparam, func, select

from recommender.domain.answers import About
from recommender.domain.apostrophes import ENGLISH
from recommender.domain.reviews import Polarity
from recommender.privacy.contacts import masked
from recommender.privacy.people import names_a_person
from recommender.storage.repeats import is_counted
from recommender.storage.snapshot import Snapshot
from recommender.storage.spans import reading_of, whole_text
from recommender.storage.tables import opinions, quotes, readings, reviews
from recommender.wishes.wish import Wish

SPARES = 3
ALIKE = 0.6  # share of words in common

_Query = Select[*tuple[Any, ...]]


@dataclass(frozen=True)
class Quote:
    text: Annotated[str, About("The guest's own words, with any contact details masked.")]
    date: datetime.date | None
    party: str | None
    review: int
    language: Annotated[str | None, About("Its review's ISO 639 code, where that is known.")]


@dataclass(frozen=True)
class Quotes:
    praise: Quote | None
    complaint: Quote | None


def quotable(findings: FromClause) -> _Query:
    """What `featured` needs of any findings: opinions, needs or alerts. Add conditions, and order them best first."""
    return (
        select(
            *findings.c["hotel_id", "review_id", "span_start", "span_end"],
            whole_text(findings).label("whole_text"),
            *reviews.c["date", "party"],
            readings.c.language,
        )
        .join_from(findings, reviews, reviews.c.id == findings.c.review_id)
        .join(readings, reading_of(findings))
    )


def featured(rows: Iterable[Any], languages: Sequence[str] = ()) -> Iterator[Quote]:
    """The quotes that may be shown: masked, and naming nobody. The visitor's languages come first, then English."""
    preferred = [*languages, ENGLISH]

    def preference(row: Any) -> int:
        return preferred.index(row.language) if row.language in preferred else len(preferred)

    for row in sorted(rows, key=preference):
        text = masked(row.whole_text)[row.span_start : row.span_end]
        if not names_a_person(text, row.language):
            yield Quote(text=text, date=row.date, party=row.party, review=row.review_id, language=row.language)


# The stored text will not do, since it may have been cut from the middle of an e-mail address.
_STORED = (
    quotable(opinions)
    .add_columns(*quotes.c["aspect", "polarity"])
    .join(quotes, and_(*(quotes.c[key.name] == key for key in opinions.primary_key)))
    .where(quotes.c.hotel_id.in_(bindparam("hotels", expanding=True)))
    .where(quotes.c.aspect.in_(bindparam("aspects", expanding=True)))
    .order_by(quotes.c.worth.desc(), quotes.c.review_id, quotes.c.number)
)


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
        for quote in featured(self._choices[hotel_id, wish_id, polarity], self._languages):
            said = set(quote.text.lower().split())
            if all(len(said & other) < ALIKE * len(said | other) for other in shown):
                shown.append(said)
                return quote
        return None

    def both(self, hotel_id: int, wish_id: str) -> Quotes:
        return Quotes(
            praise=self.take(hotel_id, wish_id, Polarity.POSITIVE),
            complaint=self.take(hotel_id, wish_id, Polarity.NEGATIVE),
        )


def _about_terms(hotel_ids: Sequence[int], terms: Sequence[str]) -> _Query:
    best_first = opinions.c.quotability.desc(), opinions.c.review_id, opinions.c.number
    side = opinions.c.hotel_id, opinions.c.polarity, readings.c.language
    rank = func.row_number().over(partition_by=side, order_by=best_first)
    ranked = (
        select(opinions, rank.label("rank"))
        .join_from(opinions, readings, reading_of(opinions))
        .where(opinions.c.hotel_id.in_(hotel_ids), opinions.c.term.in_(terms), is_counted(opinions.c.review_id))
        .subquery()
    )
    return (
        quotable(ranked)
        .add_columns(ranked.c.polarity)
        .where(ranked.c.rank <= SPARES)
        .order_by(ranked.c.quotability.desc(), ranked.c.review_id, ranked.c.number)
    )
