"""Exact duplicates: the same hotel, date, texts and score, and no other field in which both differ."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple

from ingest.sources.fields import Reviews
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


@dataclass(frozen=True)
class MarkedReviews:
    """A batch of copies as columns, with what finds their duplicates."""

    hotel_ids: list[int]
    fingerprints: list[int]
    copies: dict[str, Sequence[Any]]  # a column for each field of a Copy

    def copy(self, number: int) -> Copy:
        return Copy._make([self.copies[field][number] for field in Copy._fields])


_AS_PARSED = "is_date_rough", "score", "title", "liked", "disliked", "text", "nationality"
_TELLING = "title", "party", "purpose", "room_type", "nationality", "guest_mark", "tags_mark"


def mark(reviews: Reviews, hotel_ids: list[int]) -> MarkedReviews:
    """Databases hold these hashes, so their recipes must never change."""
    written = {day: day.isoformat() if day else None for day in set(reviews.date)}
    days, guests, trips = [written[day] for day in reviews.date], reviews.guest, reviews.trip
    hashes = list(map(fingerprint, hotel_ids, days, reviews.score, reviews.liked, reviews.disliked, reviews.text))
    copies: dict[str, Sequence[Any]] = {
        "date": days,
        **{field: getattr(reviews, field) for field in _AS_PARSED},
        "party": [trip.party for trip in trips],
        "purpose": [trip.purpose for trip in trips],
        "room_type": [trip.room_type for trip in trips],
        "guest_mark": [guest and _guest_mark(guest, hashed) for guest, hashed in zip(guests, hashes, strict=True)],
        "name_mark": [guest and name_mark(guest, hotel_id) for guest, hotel_id in zip(guests, hotel_ids, strict=True)],
        "tags_mark": [zlib.crc32(trip.tags.encode()) >> 1 if trip.tags else None for trip in trips],
        "own_mark": [_own_mark(own_id) if own_id else None for own_id in reviews.own_id],
    }
    return MarkedReviews(hotel_ids, hashes, copies)


def _guest_mark(guest: str, fingerprint: int) -> int:
    """Sixteen salted bits tell two guests apart, and are far too few to recover a name from."""
    return zlib.crc32(f"{fingerprint}{guest.lower()}".encode(errors="replace")) >> 16


def fingerprint(hotel_id: int, day: str | None, score: float | None, *texts: str | None) -> int:
    liked, disliked, text = texts
    spaced = " ".join(filter(None, (liked, "|", disliked, "|", text)))
    if not spaced.isprintable() or "  " in f" {spaced} ":  # seldom, and splitting is slow
        spaced = " ".join(spaced.split())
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
    if one == other:  # as nearly every row of a later export is
        return True
    pairs = ((getattr(one, field), getattr(other, field)) for field in fields)
    return all(ours is None or theirs is None or _comparable(ours) == _comparable(theirs) for ours, theirs in pairs)


def is_anyones(copy: Copy) -> bool:
    """Whether a file that has it twice means two guests: a bare score, or "Great location" with nothing beside it."""
    if copy.name_mark is not None:
        return False
    words = sum(len(text.split(maxsplit=STOCK_PHRASE_WORDS)) for text in copy.texts if text)
    return not words or (words <= STOCK_PHRASE_WORDS and (bool(copy.own_mark) or not (copy.date or copy.nationality)))


def _comparable(value: int | str) -> int | str:
    if not isinstance(value, str):
        return value
    # One export's "family" is another's "young-family".
    return "family" if value.endswith("-family") else " ".join(value.lower().split())
