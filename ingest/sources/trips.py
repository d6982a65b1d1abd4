"""Who travelled, why, and in what room."""

import re
from collections.abc import Callable
from functools import lru_cache

from ingest.sources.fields import Trip
from ingest.sources.values import clean_name
from recommender.domain.reviews import Party, Purpose
from recommender.domain.text import fold
from recommender.language.likeness import Examples

ALIKE = 0.55
MOST_TRANSLATED = 2_000  # different tags in one file; each takes the model 4 ms

_PARTY_WORDS = {
    Party.YOUNG_FAMILY: re.compile(r"\byoung\b"),
    Party.OLDER_FAMILY: re.compile(r"\b(older|teens)\b"),
    Party.COUPLE: re.compile(r"\b(couples?|partner)\b"),
    Party.SOLO: re.compile(r"\b(solo|alone)\b"),
    Party.GROUP: re.compile(r"\b(group|friends)\b"),
    Party.FAMILY: re.compile(r"\b(family|families)\b"),  # last, since it can also be part of a room's name
}
_ROOM = re.compile(r"\b(room|suite|studio|apartment|double|twin|single|king|queen|loft|guestroom|duplex)\b", re.I)
_TAG_SEPARATOR = re.compile("[,|;~•·\n]")
_A_ROOM = "room"
# Model-written. Each label is English that the patterns above know, or nothing.
_EXAMPLES = {
    "young family": ["family with young children", "family with a baby"],
    "older family": ["family with older children", "family with teenagers"],
    "family": ["family", "family trip", "parents and children", "travelled with family", "family guests"],
    "couple": [
        "couple",
        "a couple's trip",
        "travelled as a couple",
        "with my partner",
        "lovers",
        "husband and wife",
        "Paar",
        "пара",
    ],
    "solo": ["solo traveller", "travelling alone", "alone", "single guest", "individual traveller", "一人旅"],
    "group": ["group", "group of friends", "with friends", "a trip with friends"],
    "business": [
        "business",
        "business trip",
        "work trip",
        "business customer",
        "with colleagues",
        "出張",
        "командировка",
    ],
    "leisure": [
        "leisure",
        "leisure trip",
        "a trip for pleasure",
        "viaje de ocio",
        "holiday",
        "holiday trip",
        "private trip",
    ],
    _A_ROOM: ["double room", "single room", "family room", "studio apartment", "2-bedroom apartment", "suite", "bed"],
    "": [
        *("stayed 2 nights", "2 nights", "sent from a mobile phone", "with a pet", "other", "unknown", "none"),
        *("ordinary customer", "hotel", "guest", "traveller", "booked for someone else", "not specified", "yes", "no"),
    ],
}
TRAVELLERS = Examples(_EXAMPLES)


class TripParser:
    """For one file. Its words are English unless `is_translated`."""

    def __init__(self, is_translated: bool) -> None:
        self._in_english: Callable[[str], str] = self._translated if is_translated else str
        self._english: dict[str, str] = {}
        self.parse = lru_cache(100_000)(self._parse)

    def _parse(self, tags: str, party: str, purpose: str, room: str) -> Trip:
        listed = [name for tag in _TAG_SEPARATOR.split(tags) if (name := _clean_tag(tag))]
        rooms = [tag for tag in listed if _names_a_room(self._in_english(tag))]
        about = " ".join(map(self._in_english, [party, purpose, *(tag for tag in listed if tag not in rooms)]))
        return Trip(
            party=_party(about),
            purpose=_purpose(about),
            room_type=clean_name(room[:200]) or next((tag[:200] for tag in rooms), None),
            tags="|".join(sorted(tag.lower() for tag in listed)) or None,
        )

    def _translated(self, words: str) -> str:
        if len(self._english) < MOST_TRANSLATED and words not in self._english:
            is_plain = not clean_name(words) or is_english_trip(words) or _names_a_room(words)
            self._english[words] = words if is_plain else TRAVELLERS.nearest(words.strip().lower(), ALIKE) or ""
        return self._english.get(words, words)


def is_english_trip(words: str) -> bool:
    return bool(_party(words) or _purpose(words))


@lru_cache(maxsize=10_000)
def _clean_tag(tag: str) -> str | None:
    return clean_name(tag.strip("[]'\" "))


@lru_cache(maxsize=10_000)
def _names_a_room(tag: str) -> bool:
    return bool(_ROOM.search(tag))


@lru_cache(maxsize=10_000)
def _party(about: str) -> str | None:
    folded = fold(about)
    return next((party.value for party, words in _PARTY_WORDS.items() if words.search(folded)), None)


@lru_cache(maxsize=10_000)
def _purpose(about: str) -> str | None:
    folded = fold(about)
    return next((purpose.value for purpose in Purpose if purpose in folded), None)
