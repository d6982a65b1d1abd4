"""How a file will be read."""

from dataclasses import dataclass

from ingest.sources.account import Account
from ingest.sources.fields import HotelFacts, Listing, Review
from ingest.sources.intake import Intake, RejectedRow
from ingest.sources.listings import ListingFile
from ingest.sources.options import Order
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection

EXAMPLES = 3

Example = dict[str, str | float]  # the fields that one row has, as they are shown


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
    examples: list[Example] = []
    intake = Intake()
    for row in file:
        if isinstance(row, Rejection):
            intake.reject(file, row)
        else:
            intake.count_unreadable(row)
            if len(examples) < EXAMPLES:
                shown = _of_hotel(row.hotel) | (_of_review(row) if isinstance(row, Review) else {})
                examples.append({name: value for name, value in shown.items() if value is not None})
    return Preview(
        **vars(file.account),
        rows=file.rows,
        date_order=file.layout.dating.order,
        scale=file.layout.scales.usual,
        rejected=intake.rejected,
        rejections=intake.rejections,
        unreadable=intake.unreadable,
        examples=examples,
    )


def _of_hotel(hotel: HotelFacts) -> dict[str, str | float | None]:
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


def _of_review(review: Review) -> dict[str, str | float | None]:
    return {
        "date": review.date.isoformat() if review.date else None,
        "score": review.score,
        "title": review.title,
        "liked": review.liked,
        "disliked": review.disliked,
        "text": review.text,
        "party": review.trip.party,
        "purpose": review.trip.purpose,
        "room_type": review.trip.room_type,
    }
