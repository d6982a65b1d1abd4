"""A hotel's reviews, filtered, with the opinions marked in their context."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from sqlalchemy import func, select

from recommender.directory.hotels import Hotel
from recommender.domain.answers import About
from recommender.domain.reviews import Part, Polarity, members
from recommender.domain.word_query import Hit, WordQuery
from recommender.hotel.review_filter import ReviewFilter, clauses_wanted, resolved
from recommender.privacy.contacts import masked
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import readings, reviews
from recommender.storage.word_index import hits

MAX_LIMIT = 100
MAX_OFFSET = 1_000_000
NEWEST = reviews.c.date.desc().nulls_last(), reviews.c.id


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
    subjects = clauses_wanted(data, hotel, resolved(data, wanted))
    conditions = [reviews.c.hotel_id == hotel.id, ~reviews.c.is_repeat]
    if wanted.asks_what_was_said:
        conditions += [reviews.c.id.in_(select(said.c.review_id)) for said in subjects]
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
    marked = defaultdict(list)
    for said in subjects:
        on_page = select(said).where(said.c.review_id.in_([row.id for row in page]))
        for opinion in data.rows(on_page.order_by(*said.c["review_id", "number"])):
            marked[opinion.review_id].append(opinion)
    return Reviews(
        total=data.row(select(func.count().label("total")).select_from(reviews).where(*conditions)).total,
        offset=wanted.offset,
        reviews=[shown_review(row, marked[row.id], query) for row in page],
    )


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
    return [spans[start] for start in sorted(spans)]
