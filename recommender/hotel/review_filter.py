"""Which of a hotel's reviews to list. A review must pass every filter, so one more never lengthens the list."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Subquery, select

from recommender.directory.aspects import find_aspect
from recommender.directory.hotels import Hotel
from recommender.directory.needs import is_only_a_need
from recommender.domain.errors import UserError
from recommender.domain.reviews import Polarity
from recommender.domain.text import term_of
from recommender.hotel.details import find_detail
from recommender.hotel.need_reviews import alert_clauses, need_clauses
from recommender.hotel.opinion_filters import Condition, on_aspect, on_detail, on_term
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions
from recommender.wishes.vocabulary import related_terms, vocabulary


@dataclass(frozen=True)
class ReviewFilter:
    aspect: str | None = None
    term: str | None = None
    thing: str | None = None
    detail: str | None = None
    need: str | None = None
    side: str | None = None
    alert: str | None = None
    polarity: str | None = None
    traveller: str | None = None
    words: str | None = None
    limit: int = 10
    offset: int = 0

    @property
    def asks_what_was_said(self) -> bool:
        return any((self.aspect, self.term, self.thing, self.detail, self.need, self.alert, self.polarity))


def resolved(data: Snapshot, wanted: ReviewFilter) -> ReviewFilter:
    """With its aspect named by its id. A need's id works where an aspect's does."""
    if wanted.aspect and not wanted.need and is_only_a_need(data, wanted.aspect):
        wanted = replace(wanted, aspect=None, need=wanted.aspect)
    if wanted.side and not wanted.need:
        raise UserError("A side is that of a need. Give the need too.")
    return replace(wanted, aspect=wanted.aspect and find_aspect(data, wanted.aspect).id)


def clauses_wanted(data: Snapshot, hotel: Hotel, wanted: ReviewFilter) -> list[Subquery]:
    """Those on each subject of a resolved filter, with the columns of an opinion. With no subject, all opinions."""
    polarity = Polarity[wanted.polarity.upper()] if wanted.polarity else None
    subjects = list(_subjects(data, hotel, wanted))
    if not subjects and not wanted.aspect:
        subjects = [_opinions(hotel, opinions.c.aspect.is_not(None))]
    if polarity is not None:
        subjects = [select(said).where(said.c.polarity == int(polarity)).subquery() for said in subjects]
    if wanted.aspect:
        # A review has one verdict on an aspect, as when it was counted. On anything else, any of its opinions will do.
        about = opinions.c.aspect == wanted.aspect if polarity is None else on_aspect(hotel, wanted.aspect, polarity)
        subjects.append(_opinions(hotel, about))
    return subjects


def _subjects(data: Snapshot, hotel: Hotel, wanted: ReviewFilter) -> Iterator[Subquery]:
    if wanted.term:
        yield _opinions(hotel, on_term(data, hotel, term_of(wanted.term)))
    if wanted.thing:
        thing = term_of(wanted.thing)
        yield _opinions(hotel, opinions.c.term.in_(related_terms(data, thing) if thing in vocabulary(data) else ()))
    if wanted.detail:
        yield _opinions(hotel, on_detail(data, hotel, find_detail(wanted.detail)))
    if wanted.need:
        yield need_clauses(data, hotel, wanted.need, wanted.side)
    if wanted.alert:
        yield alert_clauses(hotel, wanted.alert)


def _opinions(hotel: Hotel, about: Condition) -> Subquery:
    return select(opinions).where(opinions.c.hotel_id == hotel.id, about).subquery()
