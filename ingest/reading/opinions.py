"""The reader's opinions as this database counts them: the catalogue and the clusters have their say."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ingest.reading import channels
from ingest.reading.anchors import Anchors
from ingest.reading.clauses import Clauses
from ingest.reading.lexicon import NO_ASPECT, NO_TERM, Lexicon, Say
from ingest.reading.tagging import Tagged
from ingest.reading.verdicts import CLEAR, Verdicts
from recommender.domain.text import base_form
from recommender.language.words import UNSPACED, Indices

_OTHER = channels.ASPECT_IDS.index(channels.OTHER)
_LONGEST_TERM = 40  # characters


def place_opinions(found: Anchors, terms: Indices, verdicts: Verdicts, clauses: Clauses, lexicon: Lexicon) -> Anchors:
    """Their labels are now numbers in `lexicon.aspect_ids`. `terms` has each word's."""
    found = found[lexicon.say[terms[found.word]] != Say.SILENCES]
    term = terms[found.word]
    say = lexicon.say[term]
    is_taken = np.isin(say, (Say.CLAIMS, Say.MARKS, Say.HINTS)) | ((say == Say.PLACES) & (found.label == _OTHER))
    by_reader = np.array(list(map(lexicon.scored_as, channels.ASPECT_IDS)))[found.label]
    placed = replace(found, label=np.where(is_taken, lexicon.aspect[term], by_reader))
    placed = placed.surest_of_each(placed.label, placed.side, term)

    return placed + _untaught(placed, terms, verdicts, clauses, lexicon)


def price_echoes(placed: Anchors, tagged: Tagged, clauses: Clauses, lexicon: Lexicon) -> Anchors:
    """A dear breakfast is an opinion on breakfast, and it counts toward value too."""
    value = lexicon.scored_as("value")
    is_about_price = clauses.total(tagged.logits[:, channels.DEAR] > 0) > 0
    is_about_price[placed.clause[placed.label == value]] = False
    is_complaint = (placed.side < 0) & (placed.label != NO_ASPECT)
    echoed = placed[is_complaint & is_about_price[placed.clause] & (value != NO_ASPECT)].surest_of_each()
    return replace(echoed, label=np.full_like(echoed.label, value))


def _untaught(placed: Anchors, terms: Indices, verdicts: Verdicts, clauses: Clauses, lexicon: Lexicon) -> Anchors:
    """The operator's words and specific things that anchor no opinion. They take their clause's verdict."""
    is_marking = np.isin(lexicon.say, (Say.HINTS, Say.MARKS_ROOM, Say.MARKS))
    word = np.flatnonzero((is_marking | lexicon.is_thing)[terms])
    word = word[np.abs(verdicts[clauses.of_word[word]]) >= CLEAR]
    term, clause = terms[word], clauses.of_word[word]
    say = lexicon.say[term]

    is_about_nothing = ~np.isin(clause, placed.clause[placed.label != NO_ASPECT])
    names_room = clauses.total(lexicon.aspect[terms] == lexicon.scored_as("room"))[clause] > 0
    marks = (say == Say.MARKS) | ((say == Say.HINTS) & is_about_nothing) | ((say == Say.MARKS_ROOM) & names_room)
    label = np.where(marks, lexicon.aspect[term], NO_ASPECT)

    all_terms = len(lexicon.names)
    is_anchor = np.isin(clause * all_terms + term, placed.clause * all_terms + terms[placed.word])
    is_new = (marks & (say != Say.MARKS)) | (~is_anchor & (marks | lexicon.is_thing[term]))
    found = Anchors(word, clause, label, np.sign(verdicts[clause]).astype(np.intp), np.abs(verdicts[clause]))[is_new]
    return found.surest_of_each(terms[found.word])


def term_names(opinions: Anchors, terms: Indices, tagged: Tagged, lexicon: Lexicon) -> NDArray[np.object_]:
    """The vocabulary's term where the anchor is in one, or else the anchor as it stands."""
    names: NDArray[np.object_] = lexicon.names[terms[opinions.word]]
    is_unnamed = terms[opinions.word] == NO_TERM
    names[is_unnamed] = [_anchor_name(word, tagged)[:_LONGEST_TERM] for word in opinions.word[is_unnamed].tolist()]
    return names


def _anchor_name(word: int, tagged: Tagged) -> str:
    written = tagged.sentences.words.written[word]
    if tagged.is_english_word[word]:
        return base_form(written) or written
    return _unspaced_anchor(word, tagged) if UNSPACED.match(written) else written.lower()


def _unspaced_anchor(word: int, tagged: Tagged) -> str:
    """Without spaces, a word is the run of characters that anchor the same aspect."""
    words, aspects = tagged.sentences.words, tagged.logits[:, channels.ASPECTS]
    aspect, sentence = aspects[word].argmax(), words.text[word]

    def belongs(other: int) -> bool:
        is_inside = words.edges[sentence] <= other < words.edges[sentence + 1]
        return (
            is_inside
            and bool(UNSPACED.match(words.written[other]))
            and aspects[other, aspect] > aspects[word, aspect] - 2
        )

    first = last = word
    while belongs(first - 1):
        first -= 1
    while belongs(last + 1):
        last += 1
    return "".join(words.written[first : last + 1]).lower()
