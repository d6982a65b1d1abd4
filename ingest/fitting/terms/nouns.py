"""The nouns that guests use, found by spaCy."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain, pairwise
from typing import NamedTuple

from ingest.fitting.terms.pretrained import spacy_tagger
from ingest.reading.findings import SampleClause
from recommender.domain.apostrophes import ENGLISH, with_apostrophes
from recommender.domain.text import WORD, base_form

MIN_COUNT = 4
MAX_WORDS = 4000
SIGHTINGS = 3  # spaCy is slow, so it sees each word in this many clauses rather than in all
COMPOUND_LIFT = 25  # how many times more often than by chance two nouns must meet to be one term
_COMMON_NOUN_TAGS = "NN", "NNS"


class Noun(NamedTuple):
    term: str
    mentions: int
    hotels: int
    unplaced: int  # opinions anchored on it for which the reader had no aspect


def extract_nouns(clauses: Sequence[SampleClause], ignored: Set[str]) -> list[Noun]:
    """Nouns and two-word compounds such as "rooftop bar", commonest first."""
    from spacy.lang.en.stop_words import STOP_WORDS  # spaCy is slow to load

    counts = Counter(chain.from_iterable(clause.words for clause in clauses))
    common = {
        word for word, count in counts.most_common(MAX_WORDS) if count >= MIN_COUNT and word.isalpha() and len(word) > 1
    }
    halves = {word for word in common if "'" in with_apostrophes(f"{word} t", ENGLISH)}  # the "wasn" of "wasn t"
    nouns = _mostly_nouns(clauses, common - halves - ignored - set(map(base_form, STOP_WORDS)))
    mentions: Counter[str] = Counter()
    hotels: dict[str, set[int]] = {}
    for clause in clauses:
        words = clause.words
        pairs = [f"{first} {second}" for first, second in pairwise(words) if first in nouns and second in nouns]
        for term in chain(nouns.intersection(words), pairs):
            mentions[term] += 1
            hotels.setdefault(term, set()).add(clause.hotel_id)

    all_words = counts.total()

    def is_term(term: str) -> bool:
        first, _, second = term.partition(" ")
        if not second:
            return True
        lift = mentions[term] * all_words / (counts[first] * counts[second])
        return first != second and mentions[term] >= 2 * MIN_COUNT and lift >= COMPOUND_LIFT

    unplaced = Counter(anchor.word for clause in clauses for anchor in clause.anchors if not anchor.aspect)
    found = [Noun(term, count, len(hotels[term]), unplaced[term]) for term, count in mentions.items() if is_term(term)]
    return sorted(found, key=lambda noun: (-noun.mentions, noun.term))


def _mostly_nouns(clauses: Sequence[SampleClause], words: Set[str]) -> set[str]:
    shown: Counter[str] = Counter()
    texts = []
    for clause in clauses:
        if 4 <= len(clause.words) <= 14:
            wanted = [word for word in clause.words if word in words]
            if any(shown[word] < SIGHTINGS for word in wanted):
                shown.update(wanted)
                texts.append(clause.text[:200])
    votes: Counter[str] = Counter()
    for document in spacy_tagger().pipe(texts, batch_size=128, disable=["attribute_ruler", "lemmatizer"]):
        for token in document:
            if WORD.fullmatch(token.text):
                votes[base_form(token.text)] += 1 if token.tag_ in _COMMON_NOUN_TAGS else -1
    return {word for word in words if votes[word] > 0}
