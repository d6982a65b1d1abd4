"""How a file will be read."""

from typing import Any

from ingest.sources.intake import Intake
from ingest.sources.reviews import Rejection, Review, ReviewFile

EXAMPLES = 3


def preview(file: ReviewFile) -> dict[str, Any]:
    examples: list[dict[str, Any]] = []
    intake = Intake()
    for row in file:
        if isinstance(row, Rejection):
            intake.reject(file, row)
        else:
            intake.unreadable.update(row.unreadable)
            if len(examples) < EXAMPLES:
                examples.append(_example(row))
    header = file.table.header
    return {
        "file": file.table.name,
        "form": file.table.form,
        "rows": file.rows,
        "columns": {field: header[number] for field, number in file.columns.items()},
        "unread_columns": [name for number, name in enumerate(header) if name and number not in file.columns.values()],
        "date_order": file.date_order,
        "scale": file.scale,
        "rejected": intake.rejected,
        "rejections": intake.rejections,
        "unreadable": dict(intake.unreadable),
        "examples": examples,
    }


def _example(review: Review) -> dict[str, Any]:
    hotel = review.hotel
    fields: dict[str, Any] = {"hotel": hotel.name, "address": hotel.address, "city": hotel.city}
    fields |= {
        "position": hotel.position and "{}, {}".format(*hotel.position),
        "date": review.date and str(review.date),
    }
    fields |= {name: getattr(review, name) for name in ("score", "title", "liked", "disliked", "text")}
    fields |= {name: getattr(review.trip, name) for name in ("party", "purpose", "room_type")}
    return {name: value for name, value in fields.items() if value is not None}
