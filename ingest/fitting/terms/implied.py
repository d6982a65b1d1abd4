"""The words other than nouns that imply an aspect, such as "noisy". The aspects' lists show them."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set

from ingest.reading.findings import SampleClause
from ingest.reading.vocabulary import Term

MIN_ANCHORS = 4
HINT_SHARE, SURE_SHARE = 0.2, 0.45  # of the times that the word is used, it anchors its commonest aspect


def implying_words(clauses: Sequence[SampleClause], left_out: Set[str]) -> dict[str, Term]:
    uses = Counter(word for clause in clauses for word in clause.words)
    anchored: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for clause in clauses:
        for anchor in clause.anchors:
            if anchor.aspect and anchor.word.isalpha() and anchor.word not in left_out:
                anchored[anchor.word][anchor.aspect] += 1
    terms = {}
    for word, aspects in anchored.items():
        [(aspect, count)] = aspects.most_common(1)
        if count >= max(MIN_ANCHORS, HINT_SHARE * uses[word]):
            terms[word] = Term(aspect, sure=count >= SURE_SHARE * uses[word], synonym_of=word, is_noun=False)
    return terms
