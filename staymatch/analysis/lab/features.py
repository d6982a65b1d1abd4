"""N-gram counts, and the features that one setting makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from recommender.domain.errors import UserError


class FeatureSetting(NamedTuple):
    weighting: str  # counts or tf-idf
    ngrams: int
    min_df: int
    max_features: int


def ngrams(tokens: Sequence[str], longest: int) -> list[str]:
    return [
        " ".join(gram) for n in range(1, longest + 1) for gram in zip(*(tokens[i:] for i in range(n)), strict=False)
    ]


def count_ngrams(
    tokenised: Sequence[Sequence[str]], longest: int, min_df: int = 1, vocabulary: NDArray[Any] | None = None
) -> tuple[csr_array, NDArray[Any]]:
    analyzer = partial(ngrams, longest=longest)
    counter = CountVectorizer(
        analyzer=analyzer, lowercase=False, min_df=min_df, vocabulary=vocabulary, dtype=np.float32
    )
    try:
        return csr_array(counter.fit_transform(tokenised)), counter.get_feature_names_out()
    except ValueError as error:
        raise UserError(f"No word is in {min_df} of the texts. Lower --min-df, or check the text column.") from error


@dataclass(frozen=True)
class Features:
    """Learnt from training rows alone."""

    columns: NDArray[np.intp]
    idf: NDArray[np.float32] | None

    @classmethod
    def fit(cls, counts: csr_array, lengths: NDArray[np.int64], setting: FeatureSetting) -> "Features":
        """`lengths` gives each column's number of words."""
        frequency = np.bincount(counts.indices, minlength=counts.shape[1]) * (lengths <= setting.ngrams)
        commonest = np.argsort(-frequency, kind="stable")[: setting.max_features]
        columns = np.sort(commonest[frequency[commonest] >= min(setting.min_df, frequency.max())])
        idf = np.log((1 + counts.shape[0]) / (1 + frequency[columns])).astype(np.float32) + 1
        return cls(columns, idf if setting.weighting == "tf-idf" else None)

    def transform(self, counts: csr_array) -> csr_array:
        chosen = counts[:, self.columns]
        if self.idf is None:
            return chosen
        chosen.data = 1 + np.log(chosen.data)
        return csr_array(normalize(chosen @ diags_array(self.idf)))
