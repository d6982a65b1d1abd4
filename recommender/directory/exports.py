"""The cleaned data as CSV."""

import csv
from collections.abc import Callable
from typing import IO, Any

from sqlalchemy import Select, case, func, select, true

from recommender.directory.aspects import all_aspects
from recommender.directory.needs import SILENCE
from recommender.domain.reviews import Part, Polarity
from recommender.storage.snapshot import Snapshot
from recommender.storage.spans import quoted_text
from recommender.storage.tables import cities, hotel_needs, hotels, needs, opinions, readings, reviews, scores

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_HOTEL = hotels.c.name.label("hotel"), cities.c.label.label("city")
_Query = Select[*tuple[Any, ...]]


def _scores(data: Snapshot) -> _Query:
    figures = scores.c["aspect", "score", "praise", "complaints", "neutral", "margin", "standing", "trend", "hotel_id"]
    query = select(*_HOTEL, *figures).select_from(scores.join(hotels).join(cities))
    return query.where(scores.c.aspect.in_(all_aspects(data))).order_by(*scores.primary_key)


def _reviews(data: Snapshot) -> _Query:
    of_review = (readings.c.hotel_id == reviews.c.hotel_id) & (readings.c.review_id == reviews.c.id)
    facts = reviews.c[
        "date", "score", "party", "purpose", "room_type", "nationality", "title", "liked", "disliked", "text"
    ]
    query = select(
        *_HOTEL,
        *hotels.c["address", "lat", "lng"],
        *facts,
        reviews.c.hotel_id,
        reviews.c.id.label("review_id"),
        readings.c.language,
        reviews.c.is_repeat,
    )
    return query.select_from(reviews.join(hotels).join(cities).outerjoin(readings, of_review)).order_by(reviews.c.id)


def _opinions(data: Snapshot) -> _Query:
    polarity = case({int(value): value.name.lower() for value in Polarity}, value=opinions.c.polarity).label("polarity")
    part = case({int(value): value.name.lower() for value in Part}, value=opinions.c.part).label("part")
    said = polarity, opinions.c.confidence, quoted_text(opinions).label("quote"), part
    query = select(
        *_HOTEL,
        reviews.c.date,
        *opinions.c["aspect", "term"],
        *said,
        *opinions.c["span_start", "span_end", "review_id"],
    )
    joined = opinions.join(reviews).join(hotels).join(cities)
    return (
        query.select_from(joined)
        .where(opinions.c.aspect.is_not(None), ~opinions.c.is_echo)
        .order_by(*opinions.primary_key)
    )


def _needs(data: Snapshot) -> _Query:
    """Every need of every hotel, the unknown ones too."""
    of_hotel = (hotel_needs.c.hotel_id == hotels.c.id) & (hotel_needs.c.need == needs.c.id)
    of_guests = {name: unsaid for name, unsaid in SILENCE._asdict().items() if name != "listed"}
    figures = (func.coalesce(hotel_needs.c[name], unsaid).label(name) for name, unsaid in of_guests.items())
    query = select(*_HOTEL, needs.c.id.label("need"), *figures, hotels.c.id.label("hotel_id"), hotel_needs.c.listed)
    joined = hotels.join(cities).join(needs, true()).outerjoin(hotel_needs, of_hotel)
    return query.select_from(joined).where(hotels.c.reviews > 0).order_by(hotels.c.id, needs.c.place)


EXPORTS: dict[str, Callable[[Snapshot], _Query]] = {
    "scores": _scores,
    "reviews": _reviews,
    "opinions": _opinions,
    "needs": _needs,
}


def export(data: Snapshot, name: str, out: IO[str]) -> None:
    rows = data.connection.execute(EXPORTS[name](data).execution_options(yield_per=5_000))
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(rows.keys())
    writer.writerows(map(inert, row) for row in rows)


def inert(cell: Any) -> Any:
    """A spreadsheet would run a text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
