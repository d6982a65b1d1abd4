"""How a file will be read."""

from dataclasses import dataclass

from ingest.sources.dates import Order
from ingest.sources.fields import Review
from ingest.sources.intake import Intake, RejectedRow
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection

EXAMPLES = 3

Example = dict[str, str | float]  # the fields that one review has, as they are shown


@dataclass(frozen=True, kw_only=True)
class Preview:
    file: str
    form: str
    rows: int
    columns: dict[str, str]  # the heading of each field's column
    unread_columns: list[str]
    date_order: Order | None
    scale: int
    rejected: int
    rejections: list[RejectedRow]
    unreadable: dict[str, int]
    examples: list[Example]


def preview(file: ReviewFile) -> Preview:
    examples: list[Example] = []
    intake = Intake()
    for row in file:
        if isinstance(row, Rejection):
            intake.reject(file, row)
        else:
            intake.count_unreadable(row)
            if len(examples) < EXAMPLES:
                examples.append(_example(row))
    header, columns = file.table.header, file.layout.columns
    return Preview(
        file=file.table.name,
        form=file.table.form,
        rows=file.rows,
        columns={field: header[number] for field, number in columns.items()},
        unread_columns=[name for number, name in enumerate(header) if name and number not in columns.values()],
        date_order=file.layout.date_order,
        scale=file.layout.scale,
        rejected=intake.rejected,
        rejections=intake.rejections,
        unreadable=intake.unreadable,
        examples=examples,
    )


def _example(review: Review) -> Example:
    position = review.hotel.position
    shown: dict[str, str | float | None] = {
        "hotel": review.hotel.name,
        "address": review.hotel.address,
        "city": review.hotel.city,
        "position": f"{position.lat}, {position.lng}" if position else None,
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
    return {name: value for name, value in shown.items() if value is not None}
