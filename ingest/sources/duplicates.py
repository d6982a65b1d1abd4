"""When two rows are the same review: same hotel, date, texts and score, and no other field in which both differ."""

import zlib
from collections import Counter
from hashlib import blake2b
from typing import Any, NamedTuple

from ingest.sources.reviews import Review

STOCK_PHRASE_WORDS = 6


class Details(NamedTuple):
    """What can tell two look-alike reviews apart. Either copy may lack any of it."""

    guest_mark: int | None
    tags_mark: int | None
    nationality: str | None
    title: str | None
    party: str | None
    purpose: str | None
    room_type: str | None

    def agree(self, other: "Details") -> bool:
        return all(a is None or b is None or _comparable(a) == _comparable(b) for a, b in zip(self, other, strict=True))

    def completed_by(self, other: "Details") -> "Details":
        return Details._make(b if a is None else a for a, b in zip(self, other, strict=True))


def _comparable(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    # One export's "family" is another's "young-family".
    return "family" if value.endswith("-family") else " ".join(value.lower().split())


class Fingerprinter:
    """For the reviews of one file, in order."""

    def __init__(self) -> None:
        self._stock_phrases: Counter[int] = Counter()

    def __call__(self, hotel_id: int, review: Review) -> tuple[int, Details]:
        texts = " ".join(f"{review.liked or ''} | {review.disliked or ''} | {review.text or ''}".split())
        content = f"{hotel_id}|{review.date}|{review.score}|{texts}"
        fingerprint = int.from_bytes(blake2b(content.encode(), digest_size=8).digest(), signed=True)
        guest, trip = review.guest, review.trip
        if not (guest or review.date or review.nationality) and texts.count(" ") <= STOCK_PHRASE_WORDS:
            # An undated "Great location" twice in one file is two guests.
            self._stock_phrases[fingerprint] += 1
            guest = str(self._stock_phrases[fingerprint])
        # Sixteen salted bits tell two guests apart, and are far too few to recover a name from.
        guest_mark = zlib.crc32(f"{fingerprint}{guest.lower()}".encode(errors="replace")) >> 16 if guest else None
        tags_mark = zlib.crc32(trip.tags.encode()) >> 1 if trip.tags else None
        details = guest_mark, tags_mark, review.nationality, review.title, trip.party, trip.purpose, trip.room_type
        return fingerprint, Details._make(details)
