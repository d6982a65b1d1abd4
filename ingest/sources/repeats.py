"""Which of a hotel's reviews repeat one text or one guest. They are kept, but only the first of each kind counts."""

import datetime
import re
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from recommender.domain.text import fold
from recommender.language.words import UNSPACED

# In the Booking.com reviews, up to 34 of a hotel's guests wrote "Location", but no two strangers share eight words.
ONE_COUNTRY_WORDS = 8  # a text this long is a repeat, unless its writers come from different countries
ANY_COUNTRY_WORDS = 12

# A name is one guest's when it signs more reviews than namesakes and a few return visits would explain.
VISITS = 3
COMMONEST_NAME_SHARE = 0.03

# What sites print in place of a name.
_NAMELESS = re.compile(r"anonym|anonim|анон|匿名|익명")
_NAMELESS_WORDS = frozenset(
    """a an the of de di un une ein n na none null unknown no name not available deleted former private hidden verified
    guest user member traveler traveller customer client reviewer visitor hotel gast nutzer benutzer reisender
    utilisateur membre voyageur usuario cliente huesped viajero miembro utente ospite viaggiatore gebruiker tamu
    pengguna tripadvisor google facebook booking com expedia hotels agoda airbnb trip 用户 携程用户 游客""".split()
)
_LETTERS = re.compile(r"[^\W\d_]+")
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())


class Written(NamedTuple):
    """What tells whether a stored review repeats another."""

    id: int
    date: datetime.date | None
    name_mark: int | None
    nationality: str | None
    text: str


def name_mark(guest: str, hotel_id: int) -> int | None:
    """The same for one name at one hotel. Sixteen salted bits are far too few to recover a name from."""
    name = fold(guest)
    if _NAMELESS.search(guest.lower()) or _NAMELESS_WORDS.issuperset(name.split()):
        return None
    return zlib.crc32(f"{hotel_id}|{name}".encode(errors="replace")) >> 16


def repeated_ids(reviews: Iterable[Written]) -> set[int]:
    """Among one hotel's reviews."""
    oldest_first = sorted(reviews, key=lambda review: (review.date or datetime.date.max, review.id))
    groups = *_same_text(oldest_first), *_same_guest(oldest_first)
    return {review.id for _, *later in groups for review in later}


def _same_text(reviews: Sequence[Written]) -> Iterator[list[Written]]:
    for alike in _sharing((letters(review.text), review) for review in reviews):
        words = count_words(alike[0].text)
        if words >= ANY_COUNTRY_WORDS:
            yield alike
        if words >= ONE_COUNTRY_WORDS:
            yield from _sharing((review.nationality, review) for review in alike)
        if words:
            yield from _sharing((review.name_mark, review) for review in alike if review.name_mark is not None)


def _same_guest(reviews: Sequence[Written]) -> Iterator[list[Written]]:
    place = {review.id: number for number, review in enumerate(reviews)}
    for signed in _sharing((review.name_mark, review) for review in reviews if review.name_mark is not None):
        others_meanwhile = place[signed[-1].id] - place[signed[0].id] + 1 - len(signed)
        if len(signed) > VISITS + COMMONEST_NAME_SHARE * others_meanwhile:
            yield signed


def _sharing(keyed: Iterable[tuple[Hashable, Written]]) -> Iterator[list[Written]]:
    """Each group of two or more with the same key, in their order."""
    groups = defaultdict(list)
    for key, review in keyed:
        groups[key].append(review)
    return (group for group in groups.values() if len(group) > 1)


def letters(text: str) -> bytes:
    """Case, spacing, punctuation and numbers make no new text."""
    if not text.isascii():  # the pattern is slow, and few texts need it
        text = "".join(_LETTERS.findall(text))
    return text.lower().encode(errors="replace").translate(None, _NOT_LETTERS)


def count_words(text: str) -> int:
    """Where words have no spaces between them, two characters make one."""
    spaced, characters = UNSPACED.subn(" ", text)
    return len(_LETTERS.findall(spaced)) + characters // 2
