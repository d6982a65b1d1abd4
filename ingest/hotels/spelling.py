"""How alike two hotels' names are, in any script."""

import re
import unicodedata
from collections.abc import Iterable, Sequence, Set
from enum import IntEnum
from functools import cached_property

from anyascii import anyascii
from rapidfuzz import fuzz

RESPELT_FROM, SIMILAR_FROM = 90, 85  # of 100
STEM_LETTERS = 4

_FILLER = frozenset({"the", "hotel", "and"})
# Words that sites add and drop freely.
_TRIMMINGS = frozenset("a an at l le la les el il d de du des hotels spa boutique restaurant resort".split())
# Words that make it another business, though it be under the same roof.
_OFFSHOOTS = re.compile(r"apart|appart|annex|residen|suite|studio|hostel|villa|townhouse|budget|express|wing|\d")
_BEFORE_TAIL = re.compile(r",|\(|\||\s[-–—]\s|\s(?:by|ex)\s|\san?\s(?=\w.*\shotel\b)", re.I)
_WORD = re.compile(r"[^\s\x00-/:-@\[-`{-¿\u2000-\u2bff\u3000-\u3004\u3008-\u3020\u30fb]+")  # \w omits vowel signs
_LATIN = re.compile(r"[À-ɏ]")


class Likeness(IntEnum):
    UNLIKE = 0
    SIMILAR = 1  # one is part of the other, or close to it: "Regina" and "Regina Annex"
    RESPELT = 2  # a slip, or another script: "Moskva" and "Москва"
    VARIANT = 3  # other trimmings or order, or a tail: "Aiglon" and "Hôtel Aiglon & Spa - Esprit de France"
    PLAIN = 4  # the same but for "hotel" and a closing city: "The Arena Hotel" and "Hotel Arena Amsterdam"
    SAME = 5  # whatever its case, punctuation or accents, kept or lost


class Name:
    """A name in each of the forms that `Likeness` compares."""

    def __init__(self, written: str, city: frozenset[str]) -> None:
        """`city` has the folded spellings of the hotel's city."""
        self._written, self._city = written, city
        words = words_of(written) or [written]
        self.spellings = _spellings(written, words)
        self.plain = "".join(_without_closing_city([word for word in words if word not in _FILLER], city) or words)
        self.bare = self._bare(words)
        self.heads = frozenset(self._heads())
        self.latin = " ".join(sorted(anyascii(word).lower() for word in self.bare))

    @cached_property
    def stems(self) -> set[str]:
        return {word[:STEM_LETTERS] for word in self.latin.split()}

    def likeness(self, other: "Name") -> Likeness:
        if self.spellings & other.spellings:
            return Likeness.SAME
        if self.plain == other.plain:
            return Likeness.PLAIN
        if self.bare == other.bare or self.bare in other.heads or other.bare in self.heads:
            return Likeness.VARIANT
        if self.bare < other.bare or other.bare < self.bare:
            return Likeness.SIMILAR
        closeness = fuzz.ratio(self.latin, other.latin, score_cutoff=SIMILAR_FROM)
        if closeness >= RESPELT_FROM and _is_a_slip(self.bare - other.bare, other.bare - self.bare):
            return Likeness.RESPELT
        return Likeness.SIMILAR if closeness else Likeness.UNLIKE

    def _bare(self, words: Sequence[str]) -> frozenset[str]:
        """The words that tell it from other hotels."""
        kept = [word for word in words if word not in _FILLER and word not in _TRIMMINGS]
        kept += [word for word in words[-1:] if len(word) == 1]  # the A of "Tower A" is no article
        telling = f" {' '.join(kept)} "
        for spelling in self._city.intersection(words) or [name for name in self._city if " " in name]:
            telling = telling.replace(f" {spelling} ", " ")
        return frozenset("saint" if word == "st" else word for word in telling.split() or words)

    def _heads(self) -> Iterable[frozenset[str]]:
        """What is left without a tail such as ", an IHG Hotel"."""
        for cut in _BEFORE_TAIL.finditer(self._written):
            head, tail = self._written[: cut.start()], self._written[cut.end() :]
            if not any(map(_OFFSHOOTS.match, words_of(tail))):
                yield self._bare(words_of(head))


def words_of(text: str) -> list[str]:
    """In lower case and without accents. Other scripts keep their marks, which can be all that tells two apart."""
    text = text.casefold().replace("'", "").replace("’", "")
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        text = _LATIN.sub(lambda letter: anyascii(letter[0]), text)
    return _WORD.findall(text)


def _spellings(written: str, words: Sequence[str]) -> frozenset[str]:
    flattened = "".join(word for word in words if word != "and")
    spellings = {flattened}
    if flattened.isascii() and not written.isascii():
        lost = re.sub(r"[^a-z0-9]|\band\b", "", written.lower())
        spellings |= {lost} if len(lost) >= 0.7 * len(flattened) else set()
    return frozenset(spelling.replace("hotel", "htel").removeprefix("the") for spelling in spellings)


def _without_closing_city(words: list[str], city: Set[str]) -> list[str]:
    """Only there: London Bridge Hotel is not the Bridge Hotel."""
    for size in (3, 2, 1):
        if len(words) > size and " ".join(words[-size:]) in city:
            return words[:-size]
    return words


def _is_a_slip(ours: Set[str], theirs: Set[str]) -> bool:
    """Of the words that two names do not share. "Tower A" and "Tower B" differ by more than a slip."""
    one, other = ("".join(sorted(anyascii(word).lower() for word in words)) for words in (ours, theirs))
    if not any(word.isascii() for word in ours | theirs):
        return False  # many characters share a sound
    return not re.search(r"\d", one + other) and fuzz.ratio(one, other) >= 80
