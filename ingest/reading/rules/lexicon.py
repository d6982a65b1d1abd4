"""Every word and phrase that points to an aspect, and where they stand in a clause."""

from collections.abc import Mapping
from typing import NamedTuple

from recommender.domain.catalogue import Catalogue


class Term(NamedTuple):
    """A noun that the clustering placed."""

    aspect: str | None
    sure: bool  # otherwise it only hints at its aspect
    synonym_of: str  # the commonest term for the same thing, often itself


class Kind:
    """Not an Enum, whose members are slow to look up millions of times."""

    NOUN = "a seed, or a term that surely belongs to its aspect"
    THING = "any other term"
    CUE = "implies its aspect"
    ROOM_CUE = "implies its aspect when said of the room"
    HINT = "implies its aspect when nothing else is named"


class Hit(NamedTuple):
    start: int
    end: int
    term: str
    kind: str
    aspect: str | None
    absorbs: tuple[str, ...]


_Meaning = tuple[str, str | None, tuple[str, ...]]


class Lexicon:
    def __init__(self, catalogue: Catalogue, terms: Mapping[str, Term]) -> None:
        meanings: dict[str, _Meaning | None] = {
            name: (Kind.NOUN if term.sure and term.aspect else Kind.THING, catalogue.scored_as(term.aspect), ())
            for name, term in terms.items()
        }
        meanings |= dict.fromkeys(catalogue.ignored)
        for aspect in catalogue.aspects.values():
            lists = (aspect.seeds, aspect.cues, aspect.room_cues, aspect.hints)
            for kind, phrases in zip((Kind.NOUN, Kind.CUE, Kind.ROOM_CUE, Kind.HINT), lists, strict=True):
                meanings |= dict.fromkeys(phrases, (kind, catalogue.scored_as(aspect.id), aspect.absorbs))
        self._single = {term: meaning for term, meaning in meanings.items() if meaning and " " not in term}
        # Phrases by their first word and then their second, longest first.
        self._phrases: dict[str, dict[str, list[tuple[list[str], str, _Meaning | None]]]] = {}
        for term in sorted((term for term in meanings if " " in term), key=lambda term: -term.count(" ")):
            phrase = term.split()
            self._phrases.setdefault(phrase[0], {}).setdefault(phrase[1], []).append((phrase, term, meanings[term]))
        self._first_words = frozenset(self._single) | frozenset(self._phrases)

    def find(self, words: list[str]) -> list[Hit]:
        """The longest phrase at each place, left to right. An ignored phrase hides its words."""
        hits, free = [], 0
        first_words, last = self._first_words, len(words) - 1
        for start, word in enumerate(words):
            if word not in first_words or start < free:
                continue
            term, meaning, free = word, self._single.get(word), start + 1
            if start < last and word in self._phrases:
                for phrase, name, phrase_meaning in self._phrases[word].get(words[start + 1], ()):
                    if words[start : start + len(phrase)] == phrase:
                        term, meaning, free = name, phrase_meaning, start + len(phrase)
                        break
            if meaning:
                hits.append(Hit(start, free, term, *meaning))
        return hits
