"""A score in any usual spelling."""

import re
from typing import NamedTuple

from ingest.sources.values import plain_number

_NUMBER = r"-?\d+(?:\.\d+)?(?:e[+-]\d\d)?"
_WORDS = r"[^\d+-]{0,24}?"
_OUT_OF = re.compile(rf"{_WORDS}({_NUMBER})(?: ?/ ?|(?: ?[^\W\d]+){{1,3}} )(5|6|10|20|100)(?:\.0)?(?!\.?\d)\D{{0,24}}")
_ALONE = re.compile(rf"{_WORDS}({_NUMBER})(?: \1)?(?P<unit>\D{{0,24}})")  # Booking.com writes it twice
_BUBBLES = re.compile(r"bubble_([1-5][05])\b")
_SPELT = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_STARS = re.compile(r"[★⭐*]{1,5}[☆]{0,4}")
_LONGEST = 80


class Mark(NamedTuple):
    value: float
    scale: int | None = None  # where its spelling says so, as 4/5 does

    def out_of_ten(self, scale: float) -> float | None:
        score = self.value * 10 / (self.scale or scale)
        return round(score, 2) if 0 < score <= 10 else None


def parse_mark(text: str) -> Mark | None:
    if len(text) > _LONGEST:
        return None
    text = " ".join(plain_number(text).replace("\ufe0f", "").split())
    if bubbles := _BUBBLES.search(text):
        return Mark(int(bubbles[1]) / 10, 5)
    if found := _ALONE.fullmatch(text):
        return Mark(float(found[1]), 100 if found["unit"].strip() == "%" else None)
    if found := _OUT_OF.fullmatch(text):
        return Mark(float(found[1]), int(found[2]))
    if _STARS.fullmatch(text):
        return Mark(len(text.rstrip("☆")), 5)
    spelt = _SPELT.get(text.removesuffix("s").removesuffix("star").strip(" _-"))
    return Mark(spelt, 5) if spelt else None
