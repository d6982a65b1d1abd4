"""Exact duplicates: the same hotel, date, texts and score, and no other field in which both differ."""

import zlib
from hashlib import blake2b
from typing import NamedTuple

from ingest.sources.fields import Review
from ingest.sources.repeats import name_mark

STOCK_PHRASE_WORDS = 5


class Copy(NamedTuple):
    """A review as one source gives it. The fields are named as the table's columns."""

    date: str | None
    is_date_rough: bool
    score: float | None
    title: str | None
    liked: str | None
    disliked: str | None
    text: str | None
    party: str | None
    purpose: str | None
    room_type: str | None
    nationality: str | None
    guest_mark: int | None
    name_mark: int | None
    tags_mark: int | None
    own_mark: int | None

    @property
    def texts(self) -> tuple[str | None, str | None, str | None]:
        return self.liked, self.disliked, self.text


class MarkedReview(NamedTuple):
    hotel_id: int
    fingerprint: int
    copy: Copy


_TELLING = "title", "party", "purpose", "room_type", "nationality", "guest_mark", "tags_mark"


def mark(review: Review, hotel_id: int) -> MarkedReview:
    """Databases hold these hashes, so their recipes must never change."""
    guest, trip, day = review.guest, review.trip, review.date.isoformat() if review.date else None
    hashed = fingerprint(hotel_id, day, review.score, review.liked, review.disliked, review.text)
    copy = Copy(
        date=day,
        is_date_rough=review.is_date_rough,
        score=review.score,
        title=review.title,
        liked=review.liked,
        disliked=review.disliked,
        text=review.text,
        party=trip.party,
        purpose=trip.purpose,
        room_type=trip.room_type,
        nationality=review.nationality,
        # Sixteen salted bits tell two guests apart, and are far too few to recover a name from.
        guest_mark=zlib.crc32(f"{hashed}{guest.lower()}".encode(errors="replace")) >> 16 if guest else None,
        name_mark=name_mark(guest, hotel_id) if guest else None,
        tags_mark=zlib.crc32(trip.tags.encode()) >> 1 if trip.tags else None,
        own_mark=_own_mark(review.own_id) if review.own_id else None,
    )
    return MarkedReview(hotel_id, hashed, copy)


def fingerprint(hotel_id: int, day: str | None, score: float | None, *texts: str | None) -> int:
    liked, disliked, text = texts
    spaced = " ".join(f"{liked or ''} | {disliked or ''} | {text or ''}".split())
    return _hash(f"{hotel_id}|{day}|{score}|{spaced}")


def fingerprint_of(copy: Copy, hotel_id: int) -> int:
    return fingerprint(hotel_id, copy.date, copy.score, *copy.texts)


def _own_mark(own_id: str) -> int:
    """Negative for a short id, which another export may well have given to another review."""
    return abs(_hash(own_id) // 2) * (-1 if len(own_id) < 8 else 1)


def _hash(content: str) -> int:
    return int.from_bytes(blake2b(content.encode(errors="replace"), digest_size=8).digest(), signed=True)


def details_agree(one: Copy, other: Copy, fields: tuple[str, ...] = _TELLING) -> bool:
    """Either may lack any of them."""
    pairs = ((getattr(one, field), getattr(other, field)) for field in fields)
    return all(ours is None or theirs is None or _comparable(ours) == _comparable(theirs) for ours, theirs in pairs)


def is_anyones(copy: Copy) -> bool:
    """Whether a file that has it twice means two guests: a bare score, or "Great location" with nothing beside it."""
    if copy.name_mark is not None:
        return False
    words = sum(len(text.split()) for text in copy.texts if text)
    return not words or (words <= STOCK_PHRASE_WORDS and (bool(copy.own_mark) or not (copy.date or copy.nationality)))


def _comparable(value: int | str) -> int | str:
    if not isinstance(value, str):
        return value
    # One export's "family" is another's "young-family".
    return "family" if value.endswith("-family") else " ".join(value.lower().split())
