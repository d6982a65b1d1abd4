"""Matching typed words to names, in any order, with accents kept, dropped or lost, unfinished, or misspelt."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from itertools import pairwise
from typing import NamedTuple

from recommender.domain.search_words import plain_word

FILLERS = frozenset({"the", "hotel", "hotels", "and", "in", "by"})  # they may be typed or not
SHORTEST_MISSPELT, SHORTEST_INSIDE = 4, 5  # letters
SPELT_ALIKE = 0.75  # one wrong letter in four
SPELLINGS_TRIED = 20
LEAST_FIT = 0.55
# What a typed word is worth, beside 1 for the word itself.
STARTS, INSIDE, MISSPELT = 0.9, 0.8, 0.89

_WRITTEN_WORD = re.compile(r"[^\s\-–/,.&+()]+")
_POSSESSIVE = re.compile(r"(?<=\w)['’ ]s\b")


class Named(NamedTuple):
    name: str
    city: str


@dataclass(frozen=True)
class Fit:
    typed: float  # the share of the typed letters that are in the name or its city, less for each doubt
    named: float  # the share of the name that was typed; 0 if that is only its city
    is_whole: bool  # every typed word was found
    is_as_spelt: bool  # and each as it was typed, if only as a beginning


class _Name(NamedTuple):
    weights: list[int]  # of its words
    own: frozenset[int]  # the places of those that are not its city


class _Spelling(NamedTuple):
    """Where a way of writing one or two words stands in one name."""

    key: int
    places: frozenset[int]  # empty for a word of its city


class _Found(NamedTuple):
    worth: float
    places: frozenset[int]


class NameIndex:
    def __init__(self, names: Mapping[int, Named]) -> None:
        self._spellings: dict[str, list[_Spelling]] = defaultdict(list)
        self._names: dict[int, _Name] = {}
        self._cities = {word for city in {named.city for named in names.values()} for word in _words(city)}
        for key, named in names.items():
            written, of_city = _written_words(named.name), _words(named.city)
            words = list(map(plain_word, written))
            own = frozenset(place for place, weight in enumerate(_weights(words, FILLERS.union(of_city))) if weight)
            self._names[key] = _Name(_weights(words, FILLERS), own)
            for spelling, places in _spellings(written):
                self._spellings[spelling].append(_Spelling(key, places))
            for word in of_city:
                self._spellings[word].append(_Spelling(key, frozenset()))
        self._by_length: dict[int, list[str]] = defaultdict(list)
        for spelling in self._spellings:
            self._by_length[len(spelling)].append(spelling)

    def fits(self, typed: str) -> dict[int, Fit]:
        """Of each name that is like it, by its key."""
        written = _written_words(typed)
        weights = _weights(list(map(plain_word, written)), FILLERS)
        found: dict[int, dict[int, _Found]] = defaultdict(dict)  # by key, and then by typed word
        for numbers, spelling, worth in self._candidates(written):
            for key, places in self._spellings[spelling]:
                for number in numbers:
                    found[key][number] = _better(found[key].get(number), _Found(worth, places))
        fits = {key: self._fit(key, by_word, weights) for key, by_word in found.items()}
        return {key: fit for key, fit in fits.items() if fit.typed >= LEAST_FIT and fit.named}

    def _fit(self, key: int, found: Mapping[int, _Found], weights: Sequence[int]) -> Fit:
        worths = [found[number].worth if number in found else 0 for number in range(len(weights))]
        least = min(worth for worth, weight in zip(worths, weights, strict=True) if weight)
        places = {place for number, word in found.items() if weights[number] for place in word.places}
        name = self._names[key]
        return Fit(
            typed=sum(worth * weight for worth, weight in zip(worths, weights, strict=True)) / sum(weights),
            named=sum(name.weights[place] for place in places) / sum(name.weights) if places & name.own else 0,
            is_whole=least > 0,
            is_as_spelt=least >= STARTS,
        )

    def _candidates(self, written: Sequence[str]) -> Iterator[tuple[Sequence[int], str, float]]:
        """The numbers of typed words, a spelling that they could be, and what that is worth."""
        words = list(map(plain_word, written))
        for number, word in enumerate(words):
            if word in FILLERS and not FILLERS.issuperset(words):
                continue
            yield from (([number], spelling, worth) for spelling, worth in self._like(word))
            if (lost := _accents_lost(written[number])) in self._spellings:
                yield [number], lost, 1
        for length in (2, 3):  # "west minster", and "Th r se" for Thérèse
            for first in range(len(words) - length + 1):
                if (joined := "".join(words[first : first + length])) in self._spellings:
                    yield range(first, first + length), joined, 1

    def _like(self, word: str) -> Iterator[tuple[str, float]]:
        may_be_inside = len(word) >= SHORTEST_INSIDE or (len(word) > 1 and not word.isascii())
        for spelling in [spelling for spelling in self._spellings if word in spelling]:
            if spelling.startswith(word):
                yield spelling, 1 if spelling == word else STARTS
            elif may_be_inside:
                yield spelling, INSIDE
        if len(word) >= SHORTEST_MISSPELT and word.isalpha() and word not in self._cities:
            as_long = [spelling for more in range(-2, 3) for spelling in self._by_length.get(len(word) + more, ())]
            for spelling in get_close_matches(word, as_long, SPELLINGS_TRIED, SPELT_ALIKE):
                yield spelling, MISSPELT * SequenceMatcher(None, spelling, word).ratio()


def _better(known: _Found | None, new: _Found) -> _Found:
    """Between equals, a word of the name is better than one of the city, and one word than a pair that it starts."""
    if known is None:
        return new
    return max(known, new, key=lambda found: (found.worth, bool(found.places), -len(found.places)))


def _written_words(name: str) -> list[str]:
    """Those of "H tel d Antin" and "Hôtel d'Antin" are alike, and so are those of "King s" and "Kings"."""
    mended = _POSSESSIVE.sub("s", re.sub(r"(?i)\bh tel\b", "hotel", name))
    return [word for word in _WRITTEN_WORD.findall(re.sub("['’]", " ", mended)) if plain_word(word)]


def _words(name: str) -> list[str]:
    return list(map(plain_word, _written_words(name)))


def _weights(words: Sequence[str], ignored: frozenset[str]) -> list[int]:
    """Letters. A name such as "The Hotel" has nothing else to go by."""
    weights = [0 if word in ignored else len(word) for word in words]
    return weights if any(weights) else list(map(len, words))


def _accents_lost(written: str) -> str:
    """Gives "thrse" for Thérèse, which some files spell "Th r se"."""
    word = plain_word(written)
    return (word.isascii() and plain_word(written.encode("ascii", "ignore").decode())) or word


def _spellings(written: Sequence[str]) -> Iterator[tuple[str, frozenset[int]]]:
    """Each word, also without its accented letters, and each two neighbours as one word."""
    words = list(map(plain_word, written))
    for place, word in enumerate(words):
        yield word, frozenset({place})
        if (lost := _accents_lost(written[place])) != word:
            yield lost, frozenset({place})
    for place, pair in enumerate(pairwise(words)):
        yield "".join(pair), frozenset({place, place + 1})
