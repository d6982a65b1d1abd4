"""Short stand-ins for a hotel's name and place. Databases hold them, so their recipes must never change."""

import zlib
from typing import NamedTuple

from recommender.domain.geometry import Point
from recommender.domain.text import fold


class HotelMarks(NamedTuple):
    """Enough to know a removed hotel when it comes back, and too little to tell what it was."""

    name_mark: int
    city_mark: int | None
    spot_mark: int | None
    page_mark: int | None

    def agree(self, other: "HotelMarks") -> bool:
        return all(ours == theirs or None in (ours, theirs) for ours, theirs in zip(self, other, strict=True))


def hotel_marks(
    name: str, city: str | None, address: str | None, position: Point | None, page_key: str | None
) -> HotelMarks:
    spot = f"{position.lat:.4f} {position.lng:.4f}" if position else address
    return HotelMarks(_mark(name) or 0, _mark(city), _mark(spot), _mark(page_key))


def name_key(name: str) -> str:
    """For fetching likely namesakes. Its sorted consonants survive word order, spacing and lost accented vowels."""
    letters = "".join(word for word in fold(name).split() if word not in ("the", "hotel", "and"))
    return "".join(sorted(letter for letter in letters if letter not in "aeiou"))


def _mark(text: str | None) -> int | None:
    return zlib.crc32(text.casefold().encode(errors="replace")) >> 1 if text else None
