"""Each quick way gives what the plain way would."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from ingest.columnar import joint_key
from ingest.reading.anchors import Anchors
from ingest.reading.channels import Box
from ingest.reading.lexicon import _Phrases
from ingest.reading.sentences import cut_sentences, sentence_spans
from ingest.sources.duplicates import _hash, fingerprint
from ingest.sources.own_words import own_words
from recommender.language.words import split_words
from tests.files import opened
from tests.support import review, reviews, write_csv

KEYS = st.integers(-2, 2) | st.integers(-(2**61), 2**61)
THINGS = st.sampled_from(["bed", "bar", "pool", "roof"])


@given(st.lists(st.tuples(KEYS, KEYS, KEYS), max_size=12))
@example([(2**61, 2**61, 0), (0, 0, 2**61), (2**61, 0, 1)])
@example([])
def test_a_joint_key_sorts_as_its_keys_do(rows):
    joint = joint_key(*np.array(rows, np.int64).reshape(-1, 3).T)
    distinct = sorted(set(rows))
    assert np.unique(joint, return_inverse=True)[1].tolist() == [distinct.index(row) for row in rows]


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 1), st.sampled_from([0.5, 0.7, 0.9])), max_size=12))
def test_the_surest_anchor_is_kept_and_of_equals_the_first(rows):
    clause, label, confidence = np.array(rows).reshape(-1, 3).T
    found = Anchors(np.arange(len(rows)), clause.astype(int), label.astype(int), np.ones(len(rows), int), confidence)
    rivals = [[other for other, theirs in enumerate(rows) if theirs[:2] == row[:2]] for row in rows]
    surest = {max(words, key=lambda word: rows[word][2]) for words in rivals}
    assert found.surest_of_each(found.label).word.tolist() == sorted(surest)


@given(
    terms=st.lists(st.lists(THINGS, min_size=1, max_size=3).map(" ".join), max_size=8, unique=True),
    clauses=st.lists(st.lists(THINGS | st.just("nice"), min_size=1, max_size=6), max_size=4),
)
def test_each_word_gets_the_longest_term_within_its_clause(terms, clauses):
    expected = []
    for clause in clauses:
        found = [0] * len(clause)
        for length in 1, 2, 3:
            for start in range(len(clause) - length + 1):
                if (phrase := " ".join(clause[start : start + length])) in terms:
                    found[start : start + length] = [terms.index(phrase) + 1] * length
        expected += found
    words, phrases = split_words(list(map(" ".join, clauses))), _Phrases(terms, np.zeros(len(terms) + 1, bool))
    assert phrases.find(words, words.text, np.ones(len(expected), bool)).tolist() == expected
    assert not phrases.find(words, words.text, np.zeros(len(expected), bool)).any()


@given(
    st.lists(st.sampled_from(["weak", "Breakfast", "TV", " ", "2", ". ", "\n", "é", "N/A"]), min_size=1).map("".join)
)
@example("weakBreakfast")
def test_a_bare_text_is_cut_as_any_other(text):
    starts = [span.start for span in sentence_spans(text, own_words(text).span)]
    assert cut_sentences([text], [Box.LIKED]).offset.tolist() == starts


@given(st.tuples(*[st.none() | st.text("a| \t\n\x1c\xa0\u2003\u200b", max_size=4)] * 3))
@example((" a", None, None))
@example((None, None, "a "))
def test_a_fingerprint_ignores_spacing_as_stored_ones_do(texts):
    spaced = " ".join(" | ".join(text or "" for text in texts).split())
    assert fingerprint(7, "2024-06-15", 8.0, *texts) == _hash(f"7|2024-06-15|8.0|{spaced}")


def test_a_batch_parsed_in_slices_is_as_one_parsed_whole(tmp_path, monkeypatch):
    rows = [*reviews(4, "Fern Inn", "Great bed"), review("", "No hotel"), *reviews(4, "Birch Lodge", "Kind")]
    [file] = opened(write_csv(tmp_path / "reviews.csv", rows)).reviews
    [whole] = file.batches()
    monkeypatch.setattr("ingest.sources.reviews._PARSED_AT_ONCE", 2)
    assert list(file.batches()) == [whole]
    assert (whole.reviews.place, len(whole.rejections)) == ([0, 1, 2, 3, 5, 6, 7, 8], 1)
