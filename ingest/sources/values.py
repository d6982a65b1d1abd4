"""Cleaning single cells: texts, numbers, scores and traveller types."""

import html
import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from ingest.sources.fields import Trip
from recommender.domain.errors import UserError
from recommender.domain.reviews import Party, Purpose
from recommender.domain.text import fold

_MISSING = frozenset({"", "na", "n/a", "n a", "#n/a", "nan", "nat", "null", "none", "nil", "-", "--"})
_PLACEHOLDERS = _MISSING | {"no negative", "no positive", "there are no comments available for this review"}
_LINE_BREAK = re.compile(r"(?:_x000D_|\r)\n?|<br\s*/?>|</p>", re.I)
_MARKUP = re.compile(r"</?(?:p|b|i|em|strong)>|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_SCORE = re.compile(
    r"(?:scored |rated )?(?P<score>-?\d+(?:\.\d+)?(?:e[+-]\d\d)?)"
    r"(?: ?(?:/|of|out of) ?(?P<scale>5|10|100)\b)?(?: ?stars?| bubbles)?"
)


def plain(cell: object) -> str:
    """A cell of any file as the text that a CSV would hold."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell).removesuffix(".0")
    return "" if cell is None else str(cell)


def clean_text(text: str) -> str | None:
    if not text:
        return None
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isprintable() or "<" in text:
        text = _MARKUP.sub("", _LINE_BREAK.sub("\n", text)).replace("\xa0", " ")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    text = text.strip()
    if text[:2] in ("'=", "'+", "'-", "'@"):  # how an export keeps a spreadsheet from running it
        text = text[1:]
    return None if len(text) < 50 and text.lower() in _PLACEHOLDERS else text


@lru_cache(maxsize=10_000)
def clean_name(text: str) -> str | None:
    return " ".join((clean_text(text) or "").split()) or None


def is_missing(text: str) -> bool:
    return text.strip().lower() in _MISSING


def _plain_number(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower().replace(",", ".").replace("−", "-")


def parse_degrees(text: str, limit: float) -> float | None:
    try:
        degrees = float(_plain_number(text).strip("°'"))
    except ValueError:
        return None
    return degrees if abs(degrees) <= limit else None


def parse_score(text: str, scale: int) -> float | None:
    """Out of 10. A value such as 4/5 carries its own scale."""
    found = _SCORE.fullmatch(_plain_number(text))
    score = float(found["score"]) * 10 / int(found["scale"] or scale) if found else -1
    return round(score, 2) if 0 < score <= 10 else None


def settle_scale(table: str, column: str, spellings: Mapping[str, int], has_boxes: bool) -> int:
    found = ((_SCORE.fullmatch(_plain_number(text)), count) for text, count in spellings.items())
    counts = [(float(match["score"]), count) for match, count in found if match and not match["scale"]]
    total = sum(count for score, count in counts if score > 0)

    def share(low: float, high: float) -> float:
        return sum(count for score, count in counts if low < score <= high) / total

    if not total or fold(column).replace(" ", "") == "reviewerscore":
        return 10
    if share(10, 100) > 0.5:
        if all(score % 10 == 0 and score <= 50 for score, _ in counts):
            return 50  # TripAdvisor's bubbles
        return 100
    if share(5, 10) > 0.02:  # fewer are slips of the finger
        return 10
    if stated := re.search(r"(?:-|/|of |to )(5|10)\b", column):
        return int(stated[1])
    # Most guests are content, so several scores with none above 5 are stars. The boxes, though, are Booking.com's.
    if re.search("star|bubble", column, re.I) or (total >= 3 and share(3.5, 5) > 0 and (not has_boxes or total >= 30)):
        return 5
    raise UserError(
        f"In {table}, no value of '{column}' is above 5, so they could be out of 5 or out of 10. "
        "Give --scale 5 or --scale 10."
    )


_PARTY_WORDS = {
    Party.YOUNG_FAMILY: re.compile(r"\byoung\b"),
    Party.OLDER_FAMILY: re.compile(r"\bolder\b"),
    Party.COUPLE: re.compile(r"\b(couples?|partner)\b"),
    Party.SOLO: re.compile(r"\b(solo|alone)\b"),
    Party.GROUP: re.compile(r"\b(group|friends)\b"),
    Party.FAMILY: re.compile(r"\b(family|families)\b"),  # last, since it can also be part of a room's name
}
_ROOM = re.compile(r"\b(room|suite|studio|apartment|double|twin|single|king|queen|loft|guestroom|duplex)\b", re.I)
_TAG_SEPARATOR = re.compile("[,|;~]")


@lru_cache(maxsize=100_000)
def parse_trip(tags: str, party: str, purpose: str, room: str) -> Trip:
    listed = [name for tag in _TAG_SEPARATOR.split(tags) if (name := clean_name(tag.strip("[]'\" ")))]
    rooms = [tag for tag in listed if _names_a_room(tag)]
    about = " ".join([party, purpose, *(tag for tag in listed if tag not in rooms)])
    return Trip(
        party=_party(about),
        purpose=_purpose(about),
        room_type=clean_name(room[:200]) or next((tag[:200] for tag in rooms), None),
        tags="|".join(sorted(tag.lower() for tag in listed)) or None,
    )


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
