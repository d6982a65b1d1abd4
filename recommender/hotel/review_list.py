"""A hotel's reviews, filtered, with the opinions marked in their context."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sqlalchemy import ColumnElement, Subquery, func, select

from recommender.directory.aspects import find_aspect
from recommender.directory.hotels import Hotel
from recommender.directory.needs import is_only_a_need
from recommender.domain.answers import About
from recommender.domain.errors import UserError
from recommender.domain.reviews import Part, Polarity, members
from recommender.domain.text import term_of
from recommender.domain.word_query import Hit, WordQuery
from recommender.hotel.details import find_detail
from recommender.hotel.need_reviews import alert_clauses, need_clauses
from recommender.hotel.opinion_filters import on_aspect, on_detail, on_term
from recommender.privacy.contacts import masked
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions, readings, reviews
from recommender.storage.word_index import hits
from recommender.wishes.vocabulary import related_terms, vocabulary

MAX_LIMIT = 100
MAX_OFFSET = 1_000_000
NEWEST = reviews.c.date.desc().nulls_last(), reviews.c.id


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
    def names_an_opinion(self) -> bool:
        return bool(self.aspect or self.term or self.thing or self.detail)


@dataclass(frozen=True)
class Span:
    start: Annotated[int, About("In Unicode code points.")]
    end: int
    polarity: Annotated[str, About("positive, neutral or negative.")]
    aspects: list[str]


@dataclass(frozen=True)
class ReviewPart:
    part: Annotated[str, About("title, liked, disliked or text.")]
    text: Annotated[str, About("Each character of a contact detail is masked with a bullet.")]
    opinions: list[Span]
    hits: Annotated[list[Hit], About("Where it has the words of `q`.")]


@dataclass(frozen=True)
class Review:
    id: int
    score: float | None
    party: str | None
    purpose: str | None
    room_type: str | None
    nationality: str | None
    date: datetime.date | None
    language: Annotated[str | None, About("Its longest part's ISO 639 code, where that is known.")]
    parts: list[ReviewPart]


@dataclass(frozen=True)
class Reviews:
    total: int
    offset: int
    reviews: list[Review]


def list_reviews(data: Snapshot, hotel: Hotel, wanted: ReviewFilter) -> Reviews:
    """Newest first. With no filter on opinions, all of them are marked."""
    wanted = with_need_for_aspect(data, wanted)
    said = _clauses(data, hotel, wanted)
    conditions = [reviews.c.hotel_id == hotel.id, ~reviews.c.is_repeat]
    if wanted.names_an_opinion or wanted.need or wanted.alert or wanted.polarity:
        conditions.append(reviews.c.id.in_(select(said.c.review_id)))
    if wanted.traveller:
        who = members(wanted.traveller)
        conditions.append(reviews.c[who.field].in_(who.values))
    query = WordQuery.parse(wanted.words) if wanted.words and wanted.words.strip() else None
    if query:
        conditions.append(reviews.c.id.in_(select(hits(data.connection, query, [hotel.id]).c.review_id)))

    ids = select(reviews.c.id).where(*conditions).order_by(*NEWEST).limit(wanted.limit).offset(wanted.offset)
    read = reviews.outerjoin(readings, (readings.c.hotel_id == hotel.id) & (readings.c.review_id == reviews.c.id))
    page = data.rows(
        select(reviews, readings.c.language).select_from(read).where(reviews.c.id.in_(ids)).order_by(*NEWEST)
    )
    on_page = select(said).where(said.c.review_id.in_([row.id for row in page]))
    marked = defaultdict(list)
    for opinion in data.rows(on_page.order_by(*said.c["review_id", "number"])):
        marked[opinion.review_id].append(opinion)
    return Reviews(
        total=data.row(select(func.count().label("total")).select_from(reviews).where(*conditions)).total,
        offset=wanted.offset,
        reviews=[shown_review(row, marked[row.id], query) for row in page],
    )


def with_need_for_aspect(data: Snapshot, wanted: ReviewFilter) -> ReviewFilter:
    """A need's id works where an aspect's does."""
    if wanted.aspect and not wanted.need and is_only_a_need(data, wanted.aspect):
        return replace(wanted, aspect=None, need=wanted.aspect)
    return wanted


def _clauses(data: Snapshot, hotel: Hotel, wanted: ReviewFilter) -> Subquery:
    """Those to mark."""
    if sum(map(bool, (wanted.names_an_opinion, wanted.need, wanted.alert))) > 1:
        raise UserError("Filter reviews by an aspect or a term, by a need, or by an alert, but not by two of these.")
    if wanted.side and not wanted.need:
        raise UserError("A side is that of a need. Give the need too.")
    polarity = Polarity[wanted.polarity.upper()] if wanted.polarity else None
    if wanted.need:
        said = need_clauses(data, hotel, wanted.need, wanted.side)
    elif wanted.alert:
        said = alert_clauses(hotel, wanted.alert)
    else:
        about = _opinion_conditions(data, hotel, wanted, polarity) or [opinions.c.aspect.is_not(None)]
        return select(opinions).where(opinions.c.hotel_id == hotel.id, *about).subquery()
    return said if polarity is None else select(said).where(said.c.polarity == int(polarity)).subquery()


def _opinion_conditions(
    data: Snapshot, hotel: Hotel, wanted: ReviewFilter, polarity: Polarity | None
) -> list[ColumnElement[bool]]:
    """A review has one verdict on an aspect, as when it was counted. On a term, any of its opinions will do."""
    aspect = find_aspect(data, wanted.aspect).id if wanted.aspect else None
    conditions = []
    if wanted.term:
        conditions.append(on_term(data, hotel, term_of(wanted.term)))
    if wanted.thing:
        thing = term_of(wanted.thing)
        conditions.append(opinions.c.term.in_(related_terms(data, thing) if thing in vocabulary(data) else ()))
    if wanted.detail:
        conditions.append(on_detail(data, hotel, find_detail(wanted.detail)))
    if aspect and polarity is not None and not conditions:
        return [on_aspect(hotel, aspect, polarity)]
    if aspect:
        conditions.append(opinions.c.aspect == aspect)
    if polarity is not None:
        conditions.append(opinions.c.polarity == int(polarity))
    return conditions


def shown_review(row: Any, marked: Sequence[Any], query: WordQuery | None) -> Review:
    return Review(
        id=row.id,
        score=row.score,
        party=row.party,
        purpose=row.purpose,
        room_type=row.room_type,
        nationality=row.nationality,
        date=row.date,
        language=row.language,
        parts=[_part(part, masked(text), marked, query) for part in Part if (text := getattr(row, part.name.lower()))],
    )


def _part(part: Part, text: str, marked: Sequence[Any], query: WordQuery | None) -> ReviewPart:
    spans = _spans([opinion for opinion in marked if opinion.part == part])
    return ReviewPart(part.name.lower(), text, spans, query.hits(text) if query else [])


def _spans(marked: Sequence[Any]) -> list[Span]:
    """A clause with several opinions is one span."""
    spans: dict[int, Span] = {}
    for opinion in marked:
        polarity = Polarity(opinion.polarity).name.lower()
        span = spans.setdefault(opinion.span_start, Span(opinion.span_start, opinion.span_end, polarity, aspects=[]))
        if opinion.aspect and opinion.aspect not in span.aspects:
            span.aspects.append(opinion.aspect)
    return list(spans.values())
