"""Making each epoch's examples differ: other places and prices, slips of the finger, and two requests as one."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from recommender.domain.text import unaccented
from recommender.wishes.marks import CITY, PLACE, PRICE
from training.wishes.markup import Request, Stretch, text_of

SWAPPED, MISTYPED, LOWER_CASE, UNACCENTED, UNPUNCTUATED, JOINED = 0.6, 0.25, 0.15, 0.1, 0.08, 0.35  # shares of requests
SLIPS = 0.15  # of a mistyped request's longer words
LONGEST_JOINED = 260  # characters of each half

_LONGER_WORD = re.compile(r"[^\W\d_]{5,}")
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"
_ENGLISH = re.compile(r"\b(?:the|and|with|for|to|of|near|we|my)\b", re.IGNORECASE)


class Variety:
    def __init__(self, requests: Sequence[Request], chance: random.Random) -> None:
        self._requests, self._chance = requests, chance
        self._names: defaultdict[tuple[str | None, str], list[str]] = defaultdict(list)
        for request in requests:
            for stretch in request:
                if stretch.tag in (PLACE, CITY):
                    self._names[stretch.tag, _family(request)].append(stretch.text)

    def epoch(self) -> Iterator[Request]:
        """Every request once."""
        waiting: dict[str, Request] = {}
        for original in self._chance.sample(self._requests, len(self._requests)):
            request, family = self._varied(original), _family(original)
            if len(text_of(request)) > LONGEST_JOINED or not self._happens(JOINED):
                yield request
            elif first := waiting.pop(family, None):
                yield [*first, Stretch(". " if text_of(first)[-1].isalnum() else " "), *request]
            else:
                waiting[family] = request
        yield from waiting.values()

    def _varied(self, request: Request) -> Request:
        if self._happens(SWAPPED):
            request = [self._swapped(stretch, _family(request)) for stretch in request]
        changes = {self._mistyped: MISTYPED, str.lower: LOWER_CASE, _unpunctuated: UNPUNCTUATED}
        if _family(request) == "latin":
            changes[unaccented] = UNACCENTED
        for change, share in changes.items():
            if self._happens(share):
                request = [replace(stretch, text=change(stretch.text)) for stretch in request]
        return request

    def _swapped(self, stretch: Stretch, family: str) -> Stretch:
        if stretch.tag in (PLACE, CITY):
            return replace(stretch, text=self._chance.choice(self._names[stretch.tag, family]))
        if stretch.tag == PRICE and stretch.text.isdecimal():
            return replace(stretch, text=str(5 * round(int(stretch.text) * self._chance.uniform(0.1, 0.3) + 1)))
        return stretch

    def _mistyped(self, text: str) -> str:
        return _LONGER_WORD.sub(lambda word: self._slip(word[0]) if self._happens(SLIPS) else word[0], text)

    def _slip(self, word: str) -> str:
        at = self._chance.randrange(1, len(word) - 1)
        letter, following = word[at], word[at + 1]
        key = _KEY_ROWS.find(letter)
        neighbour = _KEY_ROWS[key - 1 : key].strip() if key > 0 else letter
        typed = self._chance.choice([following, following + letter, letter * 2 + following, neighbour + following])
        return word[:at] + typed + word[at + 2 :]

    def _happens(self, share: float) -> bool:
        return self._chance.random() < share


def _family(request: Request) -> str:
    """Requests that can lend each other names, or be joined, without looking absurd."""
    text = text_of(request)
    if re.search("[\u3040-\u9fff]", text):
        return "unspaced"
    if re.search("[\u0370-\u1dff\uac00-\ud7af]", text):
        return "other scripts"
    return "english" if _ENGLISH.search(text) else "latin"


def _unpunctuated(text: str) -> str:
    return re.sub(r"[,.;:!?](?= |$)", "", text) or text
