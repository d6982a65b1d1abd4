"""The winner as plain arrays, so that opening a saved model can run no code."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.metrics.pairwise import pairwise_kernels

from ingest.reading.models import pack, unpack
from ingest.workers.pool import batched
from recommender.domain.errors import UserError
from staymatch.analysis.lab.classifiers import KERNEL_SETTINGS, KERNELS
from staymatch.analysis.lab.features import Features, count_ngrams
from staymatch.analysis.lab.search import Choice, Training
from staymatch.analysis.lab.tokens import Tokenizer

FORMAT = 1


@dataclass(frozen=True)
class SavedModel:
    arrays: dict[str, NDArray[Any]]

    @classmethod
    def of(
        cls, choice: Choice, training: Training, vocabulary: Any, classes: list[str], tokenizer: Tokenizer
    ) -> "SavedModel":
        features, classifier = choice.fit(training)
        kernel = choice.model.removesuffix("-svm")
        arrays = {
            "format": np.array(FORMAT),
            "classes": np.array(classes),
            "tokenizer": np.array([tokenizer.language, tokenizer.form, *tokenizer.parts_of_speech]),
            "ngrams": np.array(choice.features.ngrams),
            "vocabulary": np.frombuffer("\n".join(vocabulary[features.columns]).encode(), np.uint8),
        } | ({} if features.idf is None else {"idf": features.idf})
        parts = getattr(classifier, "estimators_", [classifier])
        if kernel in KERNELS:
            support = features.transform(training.counts)
            weights = np.zeros((len(parts), support.shape[0]))
            for row, part in zip(weights, parts, strict=True):
                row[part.support_] = part.dual_coef_.toarray().ravel()
            arrays |= {
                "kernel": np.array(kernel),
                "data": support.data,
                "indices": support.indices,
                "indptr": support.indptr,
            }
        else:
            weights = np.vstack([part.coef_ if hasattr(part, "coef_") else part.feature_log_prob_ for part in parts])
        # Both naive Bayes models take every class to be as likely, so they have no intercept.
        bias = np.hstack([getattr(part, "intercept_", np.zeros(len(classes))) for part in parts])
        return cls(arrays | {"weights": weights, "bias": bias})

    @classmethod
    def load(cls, path: Path) -> "SavedModel":
        try:
            arrays = unpack(path.read_bytes())
        except (OSError, ValueError, EOFError, TypeError, zipfile.BadZipFile):
            arrays = {}
        if arrays.get("format") != FORMAT:
            raise UserError(f"{path} is not a model that `staymatch lab --save` wrote.")
        return cls(arrays)

    def to_bytes(self) -> bytes:
        return pack(self.arrays)

    def predict(self, texts: Sequence[str]) -> list[str]:
        arrays = self.arrays
        language, form, *parts_of_speech = arrays["tokenizer"].tolist()
        tokens = Tokenizer(language, form, tuple(parts_of_speech))(texts)
        vocabulary = np.array(arrays["vocabulary"].tobytes().decode().split("\n"), object)
        counts, _ = count_ngrams(tokens, int(arrays["ngrams"]), vocabulary=vocabulary)
        features = Features(np.arange(len(vocabulary)), arrays.get("idf")).transform(counts)
        scores = np.vstack([self._scores(features[rows]) for rows in batched(range(len(texts)), 1_000)])
        chosen = (scores[:, 0] > 0).astype(int) if scores.shape[1] == 1 else scores.argmax(axis=1)
        return list(arrays["classes"][chosen].tolist())

    def _scores(self, features: csr_array) -> NDArray[np.float64]:
        arrays = self.arrays
        if "kernel" in arrays:
            shape = len(arrays["indptr"]) - 1, features.shape[1]
            support = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=shape)
            features = pairwise_kernels(features, support, str(arrays["kernel"]), filter_params=True, **KERNEL_SETTINGS)
        return np.asarray(features @ arrays["weights"].T + arrays["bias"])
