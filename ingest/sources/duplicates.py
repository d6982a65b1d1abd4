"""When two rows are the same review: same hotel, date, texts and score, and no other field in which both differ."""

import zlib
from collections import Counter
from hashlib import blake2b
from typing import NamedTuple

from ingest.sources.fields import Review
from ingest.sources.repeats import name_mark

STOCK_PHRASE_WORDS = 6


class Details(NamedTuple):
    """What can tell two look-alike reviews apart. Either copy may lack any of it."""

    guest_mark: int | None
    name_mark: int | None
    tags_mark: int | None
    nationality: str | None
    title: str | None
    party: str | None
    purpose: str | None
    room_type: str | None

    def agree(self, other: "Details") -> bool:
        return all(
            ours is None or theirs is None or _comparable(ours) == _comparable(theirs)
            for ours, theirs in zip(self, other, strict=True)
        )

    def completed_by(self, other: "Details") -> "Details":
        return Details._make(theirs if ours is None else ours for ours, theirs in zip(self, other, strict=True))


class MarkedReview(NamedTuple):
    """A review, with all that is needed to recognise a copy of it."""

    review: Review
    hotel_id: int
    fingerprint: int
    details: Details


def _comparable(value: int | str) -> int | str:
    if not isinstance(value, str):
        return value
    # One export's "family" is another's "young-family".
    return "family" if value.endswith("-family") else " ".join(value.lower().split())


class Fingerprinter:
    """For the reviews of one file, in order. Databases hold these hashes, so their recipes must never change."""

    def __init__(self) -> None:
        self._stock_phrases: Counter[int] = Counter()

    def mark(self, review: Review, hotel_id: int) -> MarkedReview:
        texts = " ".join(f"{review.liked or ''} | {review.disliked or ''} | {review.text or ''}".split())
        content = f"{hotel_id}|{review.date}|{review.score}|{texts}"
        fingerprint = int.from_bytes(blake2b(content.encode(), digest_size=8).digest(), signed=True)
        guest, trip = review.guest, review.trip
        if not (guest or review.date or review.nationality) and texts.count(" ") <= STOCK_PHRASE_WORDS:
            # An undated "Great location" twice in one file is two guests.
            self._stock_phrases[fingerprint] += 1
            guest = str(self._stock_phrases[fingerprint])
        details = Details(
            # Sixteen salted bits tell two guests apart, and are far too few to recover a name from.
            guest_mark=zlib.crc32(f"{fingerprint}{guest.lower()}".encode(errors="replace")) >> 16 if guest else None,
            name_mark=name_mark(review.guest, hotel_id) if review.guest else None,
            tags_mark=zlib.crc32(trip.tags.encode()) >> 1 if trip.tags else None,
            nationality=review.nationality,
            title=review.title,
            party=trip.party,
            purpose=trip.purpose,
            room_type=trip.room_type,
        )
        return MarkedReview(review, hotel_id, fingerprint, details)
