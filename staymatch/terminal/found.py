"""Hotels found by name, and reviews found by their words."""

from recommender.directory.hotel_names import NamedHotels
from recommender.directory.hotels import Hotel
from recommender.domain.apostrophes import with_apostrophes
from recommender.domain.phrases import counted
from recommender.hotel.review_list import Review, ReviewPart, Reviews
from recommender.search.city_reviews import CityReviews
from staymatch.terminal.console import print_table, say

HOTELS_SHOWN = 10


def print_hotels(found: NamedHotels) -> None:
    if not found.hotels:
        say("No hotel has a name like that.")
        return
    rows = ([hotel.id, hotel.name, hotel.city, f"{hotel.reviews:,}", hotel.address or ""] for hotel in found.hotels)
    print_table(["Id", "Name", "City", "Reviews", "Address"], rows)
    if more := found.total - len(found.hotels):
        say(f"And {more:,} more. Add a word, or give --city or --limit.")


def print_hotel_reviews(found: Reviews, hotel: Hotel) -> None:
    of_all = f"{found.total:,} of {counted(hotel.reviews, 'review')}"
    say(f"{hotel.name}, {hotel.city.label} (id {hotel.id}): the words are in {of_all}.")
    for review in found.reviews:
        _print_review(review, None)


def print_city_reviews(found: CityReviews) -> None:
    where = f", at {counted(len(found.hotels), 'hotel')}" if found.hotels else ""
    say(f"{found.city}: the words are in {counted(found.total, 'review')}{where}.")
    if found.hotels:
        rows = ([hotel.id, hotel.name, f"{hotel.found:,} of {hotel.reviews:,}"] for hotel in found.hotels)
        print_table(["Id", "Hotel", "Reviews"], list(rows)[:HOTELS_SHOWN])
    if more := found.hotels[HOTELS_SHOWN:]:
        say(f"And {counted(len(more), 'more hotel')}, which --json lists.", indent=2)
    for review in found.reviews:
        _print_review(review, review.hotel)


def _print_review(review: Review, hotel: str | None) -> None:
    facts = hotel, review.date, review.score and f"scored {review.score:.1f}"
    say()
    say(", ".join(str(fact) for fact in facts if fact) or "A guest", bold=True)
    for part in review.parts:
        if part.hits:
            say(f"{part.part.capitalize()}: {_bracketed(part, review.language)}", indent=2, hang=2)


def _bracketed(part: ReviewPart, language: str | None) -> str:
    text = with_apostrophes(part.text, language)
    for hit in reversed(part.hits):
        text = f"{text[: hit.start]}[{text[hit.start : hit.end]}]{text[hit.end :]}"
    return text
