"""The things that a hotel's guests name most."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import select

from recommender.directory.hotels import Hotel
from recommender.domain.text import shown_term
from recommender.domain.verdicts import REPEATED
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import term_tallies
from recommender.wishes.vocabulary import vocabulary

TERMS_SHOWN = 10


@dataclass(frozen=True)
class TermCount:
    term: str
    label: str
    reviews: int


@dataclass(frozen=True)
class NamedTerms:
    praised: list[TermCount]
    complained_of: list[TermCount]


def named_terms(data: Snapshot, hotel: Hotel) -> NamedTerms:
    known = vocabulary(data)
    rows = data.rows(select(term_tallies).where(term_tallies.c.hotel_id == hotel.id).order_by(term_tallies.c.term))
    nouns = [row for row in rows if row.term in known and known[row.term].is_noun]
    return NamedTerms(
        praised=_commonest({row.term: row.praise for row in nouns}),
        complained_of=_commonest({row.term: row.complaints for row in nouns}),
    )


def _commonest(reviews: dict[str, int]) -> list[TermCount]:
    commonest = Counter(reviews).most_common(TERMS_SHOWN)
    return [TermCount(term, shown_term(term), count) for term, count in commonest if count >= REPEATED]
