"""A hotel's reviews, filtered, with the opinions marked in their context."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, select

from recommender.directory.hotels import Hotel, find_aspect
from recommender.domain.reviews import Part, Polarity, members
from recommender.domain.text import term_of
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions, reviews

MAX_LIMIT = 100
_FACTS = ("id", "score", "party", "purpose", "room_type", "nationality")


@dataclass(frozen=True)
class ReviewFilter:
    aspect: str | None = None
    term: str | None = None
    polarity: str | None = None
    traveller: str | None = None
    limit: int = 10
    offset: int = 0


def list_reviews(data: Snapshot, hotel: Hotel, wanted: ReviewFilter) -> dict[str, Any]:
    """Newest first. With no filter on opinions, all of them are marked."""
    about = _opinion_conditions(data, wanted)
    said_here = [opinions.c.hotel_id == hotel.id, *(about or [opinions.c.aspect.is_not(None)])]
    conditions = [reviews.c.hotel_id == hotel.id]
    if about:
        conditions.append(reviews.c.id.in_(select(opinions.c.review_id).where(*said_here)))
    if wanted.traveller:
        field, values = members(wanted.traveller)
        conditions.append(reviews.c[field].in_(values))

    newest = reviews.c.date.desc().nulls_last(), reviews.c.id
    ids = select(reviews.c.id).where(*conditions).order_by(*newest).limit(wanted.limit).offset(wanted.offset)
    page = data.rows(select(reviews).where(reviews.c.id.in_(ids)).order_by(*newest))
    marks: dict[tuple[int, int], dict[int, dict[str, Any]]] = {}
    query = select(opinions).where(*said_here, opinions.c.review_id.in_([review.id for review in page]))
    for opinion in data.rows(query.order_by(*opinions.primary_key)):
        span = {
            "start": opinion.span_start,
            "end": opinion.span_end,
            "polarity": Polarity(opinion.polarity).name.lower(),
        }
        mark = marks.setdefault((opinion.review_id, opinion.part), {}).setdefault(
            opinion.span_start, span | {"aspects": []}
        )
        if opinion.aspect and opinion.aspect not in mark["aspects"]:
            mark["aspects"].append(opinion.aspect)
    return {
        "total": data.rows(select(func.count()).select_from(reviews).where(*conditions))[0][0],
        "offset": wanted.offset,
        "reviews": [_as_json(review, marks) for review in page],
    }


def _opinion_conditions(data: Snapshot, wanted: ReviewFilter) -> list[ColumnElement[bool]]:
    conditions = []
    if wanted.aspect:
        conditions.append(opinions.c.aspect == find_aspect(data, wanted.aspect).id)
    if wanted.term:
        conditions.append(opinions.c.term == term_of(wanted.term))
    if wanted.polarity:
        conditions.append(opinions.c.polarity == int(Polarity[wanted.polarity.upper()]))
    return conditions


def _as_json(review: Any, marks: dict[tuple[int, int], dict[int, dict[str, Any]]]) -> dict[str, Any]:
    parts = [
        {"part": part.name.lower(), "text": text, "opinions": list(marks.get((review.id, part), {}).values())}
        for part in Part
        if (text := getattr(review, part.name.lower()))
    ]
    return {name: getattr(review, name) for name in _FACTS} | {
        "date": review.date and review.date.isoformat(),
        "parts": parts,
    }
