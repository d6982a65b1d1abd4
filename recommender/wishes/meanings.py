"""What the reader's marks mean in one database, with its own aspects, needs and things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from recommender.directory.needs import all_needs, need_called
from recommender.domain.text import base_form, term_of
from recommender.storage.snapshot import Snapshot
from recommender.wishes.marks import OTHER, TAGS, WISH_TAGS, Mark, MarkedRequest, Strength
from recommender.wishes.own_words import own_words, wish_with_id
from recommender.wishes.vocabulary import Term, vocabulary
from recommender.wishes.wish import IMPORTANCE, Wish, term_wish

LONGEST_TERM = 6  # words, or characters where each is a word
LONGEST_ITEM = 3  # words between the commas of a list
THINGS = "amenities"  # a wish for a hairdryer is not met by a good television

_BETWEEN_ITEMS = re.compile(r"[;，；、]|,(?!\d)")
_WEIGHTS = {Strength.NICE: IMPORTANCE["nice"], Strength.MUST: IMPORTANCE["must"]}


@dataclass(frozen=True)
class ReadWish:
    wish: Wish  # with the weight and the must that its strength gives it
    strength: Strength
    said: str  # the words that name it
    confidence: float


@dataclass(frozen=True)
class Meanings:
    wishes: list[ReadWish]  # in the order of the words
    unknown: list[str]  # wished for, but nothing that hotels are ranked on


class _Phrase(NamedTuple):
    term: str
    mark: Mark


def find_meanings(data: Snapshot, request: MarkedRequest) -> Meanings:
    phrases, own = list(_phrases(request)), own_words(data)
    meant: dict[Mark, Wish | None] = {}
    for phrase in phrases:
        if phrase.term in own and not any(map(phrase.mark.overlaps, meant)):
            meant[_with_readers_strength(phrase.mark, request)] = own[phrase.term]
    if not meant and phrases and (thing := _only_a_thing(data, phrases[0], request)):
        meant[phrases[0].mark] = thing
    for mark in request.tagged(*WISH_TAGS):
        if not any(map(mark.overlaps, meant)):
            meant[mark] = _wish(data, mark, [phrase.term for phrase in phrases if phrase.mark.holds(mark)])
    marks = sorted(meant, key=lambda mark: mark.start)
    unknown = [mark for mark in marks if not meant[mark] and mark.strength != Strength.REJECTED]
    unknown += _passed_over(request, [*marks, *request.surely(*TAGS)])
    return Meanings(
        wishes=[_read(wish, mark, request) for mark in marks if (wish := meant[mark])],
        unknown=list(dict.fromkeys(map(request.said, unknown))),
    )


def _phrases(request: MarkedRequest) -> Iterator[_Phrase]:
    """Every run of words that could be a term, longest first."""
    words, forms = request.words, [base_form(word.written) for word in request.words]
    for length in range(LONGEST_TERM, 0, -1):
        for first, last in enumerate(range(length - 1, len(words))):
            if all(forms[first : last + 1]):
                mark = Mark(OTHER, words[first].start, words[last].end, 1, words[first].strength)
                yield _Phrase(term_of(request.said(mark)), mark)


def _only_a_thing(data: Snapshot, longest: _Phrase, request: MarkedRequest) -> Wish | None:
    """A request that is nothing but "sheets" or "minibar" asks for just that, whatever it might be a sign of."""
    term = vocabulary(data).get(longest.term)
    is_all = longest.term == term_of(request.text) and not need_called(data, longest.term)
    wish = term_wish(data, term) if is_all and term and term.origin == "seeds" else None
    return wish if wish and wish.terms else None


def _passed_over(request: MarkedRequest, marks: list[Mark]) -> list[Mark]:
    """The items of a plain list in which the reader saw nothing. In a story, most words are no wish."""
    runs = groupby(request.words, lambda word: bool(_BETWEEN_ITEMS.match(request.text, word.start)))
    items = [list(words) for is_between, words in runs if not is_between]
    if len(items) < 2 or max(map(len, items)) > LONGEST_ITEM:
        return []
    spans = (Mark(OTHER, item[0].start, item[-1].end, 1, Strength.WANTED) for item in items)
    return [span for span in spans if any(map(str.isalpha, request.said(span))) and not any(map(span.overlaps, marks))]


def _with_readers_strength(phrase: Mark, request: MarkedRequest) -> Mark:
    """The reader is surest of a strength at a word that it marked."""
    marked = next(filter(phrase.overlaps, request.tagged(*WISH_TAGS)), phrase)
    return replace(phrase, strength=marked.strength)


def _wish(data: Snapshot, mark: Mark, names: list[str]) -> Wish | None:
    """`names` are the phrases that hold all of the marked words: a pool table is no pool."""
    known = vocabulary(data)
    terms = [known[name] for name in names if name in known]
    if mark.tag in (THINGS, OTHER):
        if need := next(filter(None, (need_called(data, name) for name in names)), None):
            return wish_with_id(data, need.id)
        if term := next(filter(_is_askable, terms), None):
            return term_wish(data, term)
    wish = wish_with_id(data, mark.tag)
    if wish is None and mark.tag != OTHER and not all_needs(data):  # reviews that were read before there were needs
        term = known.get(term_of(mark.tag)) or next(iter(terms), None)
        return term_wish(data, term) if term else None
    return wish


def _is_askable(term: Term) -> bool:
    """A thing that the catalogue lists or a room is equipped with, or a word of an aspect that the reader lacks."""
    if term.aspect and term.aspect not in WISH_TAGS:
        return True
    return term.specific and (term.origin == "seeds" or term.aspect == THINGS)


def _read(wish: Wish, mark: Mark, request: MarkedRequest) -> ReadWish:
    weight = _WEIGHTS.get(mark.strength, IMPORTANCE["important"])
    wish = replace(wish, weight=weight, must=mark.strength == Strength.MUST)
    return ReadWish(wish, mark.strength, request.said(mark), mark.confidence)
