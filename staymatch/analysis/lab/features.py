"""N-gram counts, and the features that one setting makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from recommender.domain.errors import UserError

Weighting = Literal["counts", "tf-idf"]
WEIGHTINGS: tuple[Weighting, ...] = ("counts", "tf-idf")

Tokenised = Sequence[Sequence[str]]
Vocabulary = NDArray[np.object_]  # the n-gram of each column


@dataclass(frozen=True)
class FeatureSetting:
    weighting: Weighting
    ngrams: int
    min_df: int
    max_features: int


@dataclass(frozen=True)
class NgramCounts:
    counts: csr_array  # a row for each text
    vocabulary: Vocabulary


def learn_ngrams(texts: Tokenised, longest: int, min_df: int = 1) -> NgramCounts:
    counter = _counter(longest).set_params(min_df=min_df)
    try:
        return NgramCounts(csr_array(counter.fit_transform(texts)), counter.get_feature_names_out())
    except ValueError as error:
        raise UserError(f"No word is in {min_df} of the texts. Lower --min-df, or check the text column.") from error


def count_known_ngrams(texts: Tokenised, longest: int, vocabulary: Vocabulary) -> csr_array:
    return csr_array(_counter(longest).set_params(vocabulary=vocabulary).transform(texts))


def _counter(longest: int) -> CountVectorizer:
    return CountVectorizer(analyzer=partial(_ngrams, longest=longest), lowercase=False, dtype=np.float32)


def _ngrams(tokens: Sequence[str], longest: int) -> list[str]:
    sizes = range(1, longest + 1)
    return [" ".join(tokens[start : start + size]) for size in sizes for start in range(len(tokens) - size + 1)]


@dataclass(frozen=True)
class Features:
    """Which columns to keep, and how to weigh them. Learnt from training rows alone."""

    columns: NDArray[np.intp]
    tf_idf: TfidfTransformer | None

    @classmethod
    def fit(cls, counts: csr_array, ngram_sizes: NDArray[np.int64], setting: FeatureSetting) -> "Features":
        texts_with = np.bincount(counts.indices, minlength=counts.shape[1]) * (ngram_sizes <= setting.ngrams)
        commonest = np.argsort(-texts_with, kind="stable")[: setting.max_features]
        columns = np.sort(commonest[texts_with[commonest] >= min(setting.min_df, texts_with.max())])
        return cls(columns, _tf_idf().fit(counts[:, columns]) if setting.weighting == "tf-idf" else None)

    @classmethod
    def restored(cls, width: int, idf: NDArray[np.float32] | None) -> "Features":
        """For counts that have only the kept columns."""
        if idf is None:
            return cls(np.arange(width), None)
        tf_idf = _tf_idf()
        tf_idf.idf_ = idf
        return cls(np.arange(width), tf_idf)

    def transform(self, counts: csr_array) -> csr_array:
        kept = counts[:, self.columns]
        return kept if self.tf_idf is None else csr_array(self.tf_idf.transform(kept))


def _tf_idf() -> TfidfTransformer:
    return TfidfTransformer(sublinear_tf=True)
