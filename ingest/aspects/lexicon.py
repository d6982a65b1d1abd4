"""Every word and phrase that points to an aspect, and where they stand in a clause."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from recommender.catalogue import Catalogue


class Term(NamedTuple):
    """A noun that the clustering placed."""

    aspect: str | None
    sure: bool  # otherwise it only hints at its aspect
    synonym_of: str  # the commonest term for the same thing, often itself


class Kind(Enum):
    NOUN = "a seed, or a term that surely belongs to its aspect"
    THING = "any other term"
    CUE = "implies its aspect"
    ROOM_CUE = "implies its aspect when said of the room"
    HINT = "implies its aspect when nothing else is named"


class Hit(NamedTuple):
    start: int
    end: int
    term: str
    kind: Kind
    aspect: str | None
    absorbs: tuple[str, ...]


class Lexicon:
    def __init__(self, catalogue: Catalogue, terms: Mapping[str, Term]) -> None:
        meanings: dict[str, tuple[Kind, str | None, tuple[str, ...]] | None] = {
            name: (Kind.NOUN if term.sure and term.aspect else Kind.THING, catalogue.scored_as(term.aspect), ())
            for name, term in terms.items()
        }
        meanings |= dict.fromkeys(catalogue.ignored)
        for aspect in catalogue.aspects.values():
            lists = (aspect.seeds, aspect.cues, aspect.room_cues, aspect.hints)
            for kind, phrases in zip((Kind.NOUN, Kind.CUE, Kind.ROOM_CUE, Kind.HINT), lists, strict=True):
                meanings |= dict.fromkeys(phrases, (kind, catalogue.scored_as(aspect.id), aspect.absorbs))
        self._meanings = meanings
        self._by_first_word: dict[str, list[tuple[list[str], str]]] = {}
        for term in sorted(meanings, key=lambda term: -term.count(" ")):
            if meanings[term] or " " in term:
                self._by_first_word.setdefault(term.split()[0], []).append((term.split(), term))

    def find(self, words: list[str]) -> list[Hit]:
        """The longest phrase at each place, left to right. An ignored phrase hides its words."""
        hits, free = [], 0
        known = self._by_first_word
        for start, word in enumerate(words):
            if word in known and start >= free:
                for phrase, term in known[word]:
                    end = start + len(phrase)
                    if end == start + 1 or words[start:end] == phrase:
                        if meaning := self._meanings[term]:
                            hits.append(Hit(start, end, term, *meaning))
                        free = end
                        break
        return hits
