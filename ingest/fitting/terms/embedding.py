"""A vector for each term, from its meaning and from the company it keeps."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from ingest.fitting.terms.pretrained import sentence_encoder
from ingest.reading.findings import SampleClause

CONTEXT_DIMENSIONS = 64
CONTEXT_WORDS = 3000
HALF_TRUST_MENTIONS = 10  # with few mentions a term's company is chance, and its meaning counts for more
ENCODER_THREADS = 2  # all else waits for it; a fixed number, so that the vectors do not depend on the cores

Vectors = NDArray[np.float32]


def embed(terms: Sequence[str], clauses: Sequence[SampleClause]) -> Vectors:
    """MiniLM alone puts bed with breakfast; joined with co-occurrence in these reviews it does not."""
    meaning = _meaning(terms)
    with threadpool_limits(1):  # the same vectors on any number of cores
        meaning = normalize(meaning - meaning.mean(axis=0))
        joined: Vectors = normalize(np.hstack([meaning, _company(terms, clauses)])).astype(np.float32)
    return joined


def _meaning(terms: Sequence[str]) -> Vectors:
    encoder = sentence_encoder()
    import torch  # the encoder has loaded it

    usual = torch.get_num_threads()
    torch.set_num_threads(ENCODER_THREADS)
    try:
        meaning = encoder.encode(list(terms), batch_size=64, normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(meaning)
    finally:
        torch.set_num_threads(usual)


def _company(terms: Sequence[str], clauses: Sequence[SampleClause]) -> Vectors:
    """Positive pointwise mutual information with the other words of a clause, reduced by SVD."""
    words = [clause.words for clause in clauses]
    has_term = CountVectorizer(analyzer=_words_and_pairs, vocabulary=terms, binary=True).transform(words)
    has_word = CountVectorizer(analyzer=list, max_features=CONTEXT_WORDS, binary=True).fit_transform(words)
    together = csr_array(has_term.T @ has_word).tocoo()
    term_totals, word_totals = together.sum(axis=1), together.sum(axis=0) ** 0.75
    lift = together.data * word_totals.sum() / (term_totals[together.row] * word_totals[together.col])
    together.data = np.log(lift).clip(0) * together.data / (together.data + 2)
    dimensions = min(CONTEXT_DIMENSIONS, min(together.shape) - 1)
    reduced = normalize(TruncatedSVD(dimensions, random_state=0).fit_transform(normalize(together.tocsr())))
    mentions = np.asarray(has_term.sum(axis=0)).reshape(-1, 1)
    centred = normalize(reduced - reduced[mentions.ravel() > 0].mean(axis=0))
    company: Vectors = centred * mentions / (mentions + HALF_TRUST_MENTIONS)
    return company


def _words_and_pairs(words: list[str]) -> list[str]:
    return words + [f"{first} {second}" for first, second in pairwise(words)]
