"""Searching all of a city's reviews for words, and saying which hotels they are at."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated

from sqlalchemy import Subquery, func, select

from recommender.directory.cities import City
from recommender.directory.hotels import Hotel, HotelFacts, hotels_in
from recommender.domain.answers import About
from recommender.domain.word_query import WordQuery
from recommender.hotel.review_list import NEWEST, Review, shown_review
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions, readings, reviews
from recommender.storage.word_index import hits


@dataclass(frozen=True)
class HotelWithHits(HotelFacts):
    found: Annotated[int, About("Its reviews that have the words, whether for or against.")]


@dataclass(frozen=True)
class ReviewOfHotel(Review):
    hotel_id: int
    hotel: str


@dataclass(frozen=True)
class CityReviews:
    city: str
    total: int
    offset: int
    hotels: Annotated[list[HotelWithHits], About("Every hotel with such a review, those with most first.")]
    reviews: list[ReviewOfHotel]


def search_city_reviews(data: Snapshot, city: City, words: str, limit: int = 10, offset: int = 0) -> CityReviews:
    """Newest first."""
    query, hotels = WordQuery.parse(words), hotels_in(data, city)
    found = hits(data.connection, query, hotels.keys())
    counts = data.rows(select(found.c.hotel_id, func.count().label("found")).group_by(found.c.hotel_id))
    with_hits = [HotelWithHits(**vars(hotels[row.hotel_id].facts()), found=row.found) for row in counts]
    total = sum(hotel.found for hotel in with_hits)
    return CityReviews(
        city=city.label,
        total=total,
        offset=offset,
        hotels=sorted(with_hits, key=lambda hotel: (-hotel.found, hotel.reviews, hotel.id)),
        reviews=_reviews(data, _page(data, found, limit, offset), hotels, query) if offset < total else [],
    )


def _page(data: Snapshot, found: Subquery, limit: int, offset: int) -> list[int]:
    ids = select(reviews.c.id).join_from(found, reviews, reviews.c.id == found.c.review_id)
    return list(data.connection.scalars(ids.order_by(*NEWEST).limit(limit).offset(offset)))


def _reviews(data: Snapshot, ids: list[int], hotels: dict[int, Hotel], query: WordQuery) -> list[ReviewOfHotel]:
    read = reviews.outerjoin(readings)
    page = data.rows(
        select(reviews, readings.c.language).select_from(read).where(reviews.c.id.in_(ids)).order_by(*NEWEST)
    )
    on_page = opinions.c.hotel_id.in_({row.hotel_id for row in page}), opinions.c.review_id.in_(ids)
    marked = defaultdict(list)
    for opinion in data.rows(select(opinions).where(*on_page, opinions.c.aspect.is_not(None)).order_by("number")):
        marked[opinion.review_id].append(opinion)
    return [
        ReviewOfHotel(
            **vars(shown_review(row, marked[row.id], query)), hotel_id=row.hotel_id, hotel=hotels[row.hotel_id].name
        )
        for row in page
    ]
