"""What a search of reviews asks for, and where a text has it. No character or word is an operator."""

from dataclasses import dataclass
from typing import Annotated

from recommender.domain.answers import About
from recommender.domain.errors import UserError
from recommender.domain.search_words import LONGEST_RUN, Word, located_words
from recommender.domain.text import singular_and_plural

MAX_CHARACTERS = 200
SMALL_WORD = 3  # letters, as in "the"

_JOINERS = frozenset("-\u2010\u2011–/")
_APOSTROPHES = frozenset("'’´`\u02bc")


@dataclass(frozen=True)
class Hit:
    start: Annotated[int, About("In Unicode code points.")]
    end: int


@dataclass(frozen=True)
class WordQuery:
    wanted: list[frozenset[str]]  # a review must have one form of each; with none, no review is found

    @classmethod
    def parse(cls, text: str) -> "WordQuery":
        if len(text) > MAX_CHARACTERS:
            raise UserError(f"A search of reviews can be {MAX_CHARACTERS} characters long. Give fewer words.")
        wanted = [
            singular_and_plural(part) | singular_and_plural("".join(compound))  # "wi-fi" also finds "wifi"
            for compound in _compounds(text)
            for part in compound
        ]
        return cls(list(dict.fromkeys(wanted)))

    def hits(self, text: str) -> list[Hit]:
        """Neighbours are one hit. A small word is not marked alone where the text also has it beside another."""
        forms = frozenset[str]().union(*self.wanted)
        groups = _neighbours([word for word in located_words(text) if word.form in forms], text)
        in_company = {word.form for group in groups if len(group) > 1 for word in group}
        return [
            Hit(group[0].start, max(word.end for word in group))
            for group in groups
            if len(group) > 1 or not (_is_small(group[0].form) and group[0].form in in_company)
        ]


def _compounds(text: str) -> list[list[str]]:
    """The words, with those that a hyphen joins together, and without a possessive's s."""
    compounds: list[list[str]] = []
    end = 0
    for word in located_words(text, shortest_run=LONGEST_RUN):
        gap, end = text[end : word.start] if compounds else "", word.end
        if gap in _JOINERS:
            compounds[-1].append(word.form)
        elif not (gap in _APOSTROPHES and word.form == "s"):
            compounds.append([word.form])
    return compounds


def _neighbours(words: list[Word], text: str) -> list[list[Word]]:
    groups: list[list[Word]] = []
    end = 0
    for word in sorted(words, key=lambda word: word.start):
        if groups and text[end : word.start] in {"", " ", *_JOINERS, *_APOSTROPHES}:
            groups[-1].append(word)
        else:
            groups.append([word])
        end = max(end, word.end)
    return groups


def _is_small(form: str) -> bool:
    return form.isascii() and len(form) <= SMALL_WORD
