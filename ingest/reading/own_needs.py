"""The needs as the catalogue has them. The reader was not taught an operator's own, so their words find them."""

import numpy as np
from scipy.special import expit

from ingest.reading import channels
from ingest.reading.anchors import Anchors
from ingest.reading.clauses import Clauses
from ingest.reading.lexicon import NO_TERM, Lexicon
from ingest.reading.tagging import Tagged
from ingest.reading.verdicts import Verdicts

VERDICT_SAY = 2.0  # log-odds: a guest who praises a thing had it, and one who misses it is complaining


def place_needs(taught: Anchors, tagged: Tagged, verdicts: Verdicts, clauses: Clauses, lexicon: Lexicon) -> Anchors:
    """Their labels are now numbers in `lexicon.need_ids`, which starts with the reader's own."""
    found = taught + _by_words(tagged, verdicts, clauses, lexicon)
    found = found[lexicon.is_need_shown[found.label]]
    return found.surest_of_each(found.label)


def _by_words(tagged: Tagged, verdicts: Verdicts, clauses: Clauses, lexicon: Lexicon) -> Anchors:
    terms = lexicon.find_needs(tagged.sentences.words, clauses.of_word, tagged.is_english_word)
    word = np.flatnonzero(terms != NO_TERM)
    clause = clauses.of_word[word]
    has, lacks = tagged.logits[word, channels.PRESENCE].T
    odds = has - lacks + VERDICT_SAY * verdicts[clause]
    return Anchors(word, clause, lexicon.need_of_term[terms[word]], np.where(odds > 0, 1, -1), expit(np.abs(odds)))
