"""The opinions behind each count, so that a count and its list of reviews cannot differ."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import BigInteger, ColumnElement, cast, select

from recommender.directory.hotels import Hotel
from recommender.domain.reviews import Polarity
from recommender.domain.text import term_of
from recommender.hotel.details import Detail, Topic, phrasebook
from recommender.privacy.contacts import masked
from recommender.storage.among import is_among
from recommender.storage.netting import NET, nets_to
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.spans import quoted_text, whole_text
from recommender.storage.tables import opinions, reviews
from recommender.wishes.vocabulary import vocabulary

Condition = ColumnElement[bool]  # on `opinions`

_NUMBERS = 1 << 20  # more opinions than a review can hold
_OF_REVIEW = reviews.c.id == opinions.c.review_id


class Clause(NamedTuple):
    review_id: int
    number: int
    text: str


def on_aspect(hotel: Hotel, aspect: str, polarity: Polarity) -> Condition:
    """In the reviews whose opinions on it net to this. A neutral review may hold both praise and complaints."""
    about = opinions.c.aspect == aspect
    netted = select(opinions.c.review_id).where(opinions.c.hotel_id == hotel.id, about).group_by(opinions.c.review_id)
    in_them = about & opinions.c.review_id.in_(netted.having(nets_to(NET, polarity)).correlate(None))
    return in_them if polarity == Polarity.NEUTRAL else in_them & (opinions.c.polarity == int(polarity))


def on_term(data: Snapshot, hotel: Hotel, term: str) -> Condition:
    """A word outside the vocabulary may be part of a masked number or address, and must not give that away."""
    about = opinions.c.term == term
    if term in vocabulary(data):
        return about
    query = select(*opinions.c["review_id", "number", "span_start", "span_end"], whole_text(opinions).label("whole"))
    rows = data.rows(query.join_from(opinions, reviews, _OF_REVIEW).where(opinions.c.hotel_id == hotel.id, about))
    return _among(
        Clause(row.review_id, row.number, shown)
        for row in rows
        if term in term_of(shown := masked(row.whole)[row.span_start : row.span_end])
    )


def on_detail(data: Snapshot, hotel: Hotel, detail: Detail) -> Condition:
    said = clauses_on(data, hotel, detail.topic, detail.polarity)
    return _among(clause for clause in said if detail.is_said_in(clause.text))


def clauses_on(data: Snapshot, hotel: Hotel, topic: Topic, polarity: Polarity) -> list[Clause]:
    if topic.terms:
        about: Condition = opinions.c.term.in_(terms_of_things(data)[topic]) & (opinions.c.polarity == int(polarity))
    else:
        about = on_aspect(hotel, topic.id, polarity)
    query = select(*opinions.c["review_id", "number"], quoted_text(opinions).label("text"))
    counted_here = opinions.c.hotel_id == hotel.id, ~reviews.c.is_repeat
    rows = data.rows(query.join_from(opinions, reviews, _OF_REVIEW).where(*counted_here, about))
    return [Clause(row.review_id, row.number, row.text) for row in rows]


@remembered
def terms_of_things(data: Snapshot) -> dict[Topic, list[str]]:
    """With the compounds that this database knows: "pool" takes in "rooftop pool"."""
    compounds = [term.split() for term in vocabulary(data) if " " in term]
    return {
        thing: sorted({*thing.terms, *(" ".join(words) for words in compounds if set(words) & set(thing.terms))})
        for thing in phrasebook().things
    }


def _among(clauses: Iterable[Clause]) -> Condition:
    """The keys are written into the query, since there can be more than a database takes as parameters."""
    keys = [clause.review_id * _NUMBERS + clause.number for clause in clauses]
    key = cast(opinions.c.review_id, BigInteger) * _NUMBERS + opinions.c.number
    return is_among(key, keys)
