"""Finding the vocabulary's terms among a batch's words, and how much say each has on an aspect."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ingest.reading.channels import NEED_IDS
from ingest.reading.vocabulary import Term, TermRow, vocabulary_rows
from recommender.domain.catalogue import Catalogue
from recommender.domain.text import base_form
from recommender.language.words import Indices, Words, split_words

NO_TERM = NO_ASPECT = 0


class Say(IntEnum):
    NONE = 0
    PLACES = 1  # a cluster's term: it gives its aspect to an opinion that the reader had none for
    CLAIMS = 2  # a discovered aspect's seed: it takes any opinion anchored on it
    # The operator's words
    HINTS = 3  # it marks a clause that is about nothing else
    MARKS_ROOM = 4  # it marks a clause that names the room
    MARKS = 5  # it takes any opinion anchored on it, and marks any clause with a verdict
    SILENCES = 6  # it is never a term


_OPERATORS_SAY = {"seeds": Say.MARKS, "cues": Say.MARKS, "room_cues": Say.MARKS_ROOM, "hints": Say.HINTS}


class _Phrases:
    """Terms, numbered from 1, as runs of words."""

    def __init__(self, terms: Sequence[str], is_any_language: NDArray[np.bool_]) -> None:
        self._is_any_language = is_any_language
        phrases = split_words(terms)
        self._forms = {form: number for number, form in enumerate(dict.fromkeys(phrases.written), 1)}
        # A tree of beginnings, numbered from 1: each, followed by a form, leads to a longer one.
        beginnings, term_at = dict[tuple[int, int], int](), {}
        for term, (first, last) in enumerate(pairwise(phrases.edges), 1):
            beginning = 0
            for form in phrases.written[first:last]:
                beginning = beginnings.setdefault((beginning, self._forms[form]), len(beginnings) + 1)
            term_at[beginning] = term
        self._term_at = np.array([term_at.get(beginning, NO_TERM) for beginning in range(len(beginnings) + 1)])
        self._leads_to = csr_array(
            (list(beginnings.values()), np.array(list(beginnings), np.intp).reshape(-1, 2).T),
            (len(beginnings) + 1, len(self._forms) + 1),
        )

    def find(self, words: Words, clause_of_word: Indices, is_english: NDArray[np.bool_]) -> Indices:
        """For each word, the longest term that holds it."""
        found = np.zeros(len(clause_of_word), np.intp)
        if not self._forms:
            return found
        forms = words.each(self._form, np.intp)
        last = np.flatnonzero((forms > 0) & (clause_of_word >= 0))
        beginning, length = np.zeros_like(last), 1
        has_next = np.append(np.diff(clause_of_word) == 0, False)  # in the same clause
        while last.size:
            beginning = self._leads_to[beginning, forms[last]]
            terms = self._term_at[beginning]
            counts = (terms != NO_TERM) & (is_english[last] | self._is_any_language[terms])
            found[last[counts, None] + np.arange(1 - length, 1)] = terms[counts, None]
            goes_on = (beginning > 0) & has_next[last]
            last, beginning, length = last[goes_on] + 1, beginning[goes_on], length + 1
        return found

    def _form(self, word: str) -> int:
        return self._forms.get(base_form(word), 0)


class Lexicon:
    """Terms and aspects are numbered from 1. Each array has an entry for each term, after one for NO_TERM."""

    def __init__(self, catalogue: Catalogue, terms: Mapping[str, Term]) -> None:
        self.catalogue = catalogue
        self.aspect_ids: list[str | None] = [None, *catalogue.aspects]
        says = {row: _say(row, catalogue, terms) for row in vocabulary_rows(catalogue, terms)}
        says = {row: say for row, say in says.items() if row.origin in ("seeds", "cluster") or say >= Say.HINTS}
        silenced = sorted(catalogue.own_words & catalogue.ignored)
        says |= {TermRow(word, None, "ignore", word, False): Say.SILENCES for word in silenced}

        self.names = np.array([None, *(row.term for row in says)], object)
        self.say = np.array([Say.NONE, *says.values()])
        self.aspect = np.array([NO_ASPECT, *(self.aspect_ids.index(row.aspect) for row in says)])
        self.is_thing = np.array([False, *(row.specific for row in says)])
        self._phrases = _Phrases([row.term for row in says], is_any_language=self.say >= Say.HINTS)

        self.need_ids = list(dict.fromkeys([*NEED_IDS, *catalogue.needs]))
        self.is_need_shown = np.array([not catalogue.needs[need].hidden for need in self.need_ids])
        need_of_word = {word: need.id for need in catalogue.needs.values() for word in need.own_words}
        self.need_of_term = np.array([-1, *map(self.need_ids.index, need_of_word.values())])
        self._need_phrases = _Phrases(list(need_of_word), is_any_language=self.need_of_term >= 0)

    def scored_as(self, aspect_id: str) -> int:
        return self.aspect_ids.index(self.catalogue.scored_as(aspect_id))

    def find(self, words: Words, clause_of_word: Indices, is_english: NDArray[np.bool_]) -> Indices:
        """For each word, the longest term that holds it. Only the operator's words count in other languages."""
        return self._phrases.find(words, clause_of_word, is_english)

    def find_needs(self, words: Words, clause_of_word: Indices, is_english: NDArray[np.bool_]) -> Indices:
        """The same for the operator's words for needs. They are numbered apart, for `need_of_term`."""
        return self._need_phrases.find(words, clause_of_word, is_english)


def _say(row: TermRow, catalogue: Catalogue, terms: Mapping[str, Term]) -> Say:
    if row.term in catalogue.own_words:
        return _OPERATORS_SAY[row.origin]
    if row.origin == "cluster":
        return Say.PLACES if terms[row.term].sure else Say.NONE
    return Say.CLAIMS if row.term in catalogue.discovered_words else Say.NONE
