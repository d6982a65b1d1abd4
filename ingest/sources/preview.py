"""How a file will be read."""

from dataclasses import dataclass

from ingest.sources.account import Account
from ingest.sources.fields import HotelFacts, Listing, Reviews
from ingest.sources.intake import Intake, RejectedRow
from ingest.sources.listings import ListingFile
from ingest.sources.options import Order
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection

EXAMPLES = 3

Example = dict[str, str | float]  # the fields that one row has, as they are shown
_Fields = dict[str, str | float | None]


@dataclass(frozen=True, kw_only=True)
class Preview(Account):
    rows: int
    date_order: Order | None
    scale: int
    rejected: int
    rejections: list[RejectedRow]
    unreadable: dict[str, int]
    examples: list[Example]


def preview(file: ReviewFile | ListingFile) -> Preview:
    intake = Intake()
    shown = _go_through_reviews(file, intake) if isinstance(file, ReviewFile) else _go_through_hotels(file, intake)
    return Preview(
        **vars(file.account),
        rows=file.rows,
        date_order=file.layout.dating.order,
        scale=file.layout.scales.usual,
        rejected=intake.rejected,
        rejections=intake.rejections,
        unreadable=intake.unreadable,
        examples=[{name: value for name, value in fields.items() if value is not None} for fields in shown],
    )


def _go_through_reviews(file: ReviewFile, intake: Intake) -> list[_Fields]:
    first: list[_Fields] = []
    for parsed in file.batches():
        for rejection in parsed.rejections:
            intake.reject(file, rejection)
        intake.count_unreadable(parsed.unreadable.elements())
        wanted = enumerate(parsed.reviews.hotel[: EXAMPLES - len(first)])
        first += [_of_hotel(hotel) | _of_review(parsed.reviews, number) for number, hotel in wanted]
    return first


def _go_through_hotels(file: ListingFile, intake: Intake) -> list[_Fields]:
    first: list[_Fields] = []
    for row in file:
        if isinstance(row, Rejection):
            intake.reject(file, row)
        else:
            intake.count_unreadable(row.unreadable)
            if len(first) < EXAMPLES:
                first.append(_of_hotel(row.hotel))
    return first


def _of_hotel(hotel: HotelFacts) -> _Fields:
    position, listing = hotel.position, hotel.listing or Listing()
    return {
        "hotel": hotel.name,
        "address": hotel.address,
        "district": hotel.district,
        "city": hotel.city,
        "position": f"{position.lat}, {position.lng}" if position else None,
        "price": listing.price,
        "currency": listing.currency,
        "price_date": listing.price_date.isoformat() if listing.price_date else None,
        "stars": listing.stars,
        "photo": listing.photo,
        "url": listing.url,
        "facilities": ", ".join(listing.facilities) or None,
    }


def _of_review(reviews: Reviews, number: int) -> _Fields:
    day, trip = reviews.date[number], reviews.trip[number]
    return {
        "date": day.isoformat() if day else None,
        **{field: getattr(reviews, field)[number] for field in ("score", "title", "liked", "disliked", "text")},
        "party": trip.party,
        "purpose": trip.purpose,
        "room_type": trip.room_type,
    }
