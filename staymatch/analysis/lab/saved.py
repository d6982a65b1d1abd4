"""The winner as plain arrays, so that opening a saved model can run no code."""

import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.metrics.pairwise import pairwise_kernels

from ingest.arrays import pack, unpack
from recommender.domain.errors import UserError
from staymatch.analysis.lab.classifiers import KERNEL_SETTINGS, kernel_of
from staymatch.analysis.lab.features import Features, Vocabulary, count_known_ngrams
from staymatch.analysis.lab.search import Candidate, Training
from staymatch.analysis.lab.tokens import Tokenizer

FORMAT = 1
TEXTS_AT_ONCE = 1_000  # a kernel compares each of them with every training text


@dataclass(frozen=True)
class Kernel:
    name: str
    training_features: csr_array

    def similarities(self, features: csr_array) -> NDArray[np.float64]:
        found = pairwise_kernels(features, self.training_features, self.name, filter_params=True, **KERNEL_SETTINGS)
        return np.asarray(found)


@dataclass(frozen=True)
class SavedModel:
    classes: list[str]
    tokenizer: Tokenizer
    ngrams: int
    vocabulary: Vocabulary
    idf: NDArray[np.float32] | None
    kernel: Kernel | None
    weights: NDArray[np.float64]  # a row for each class, or one row that sets the second class against the first
    bias: NDArray[np.float64]

    @classmethod
    def of(
        cls, candidate: Candidate, training: Training, vocabulary: Vocabulary, classes: list[str], tokenizer: Tokenizer
    ) -> "SavedModel":
        fitted = candidate.fit(training)
        features, kernel_name = fitted.features, kernel_of(candidate.model)
        parts = getattr(fitted.classifier, "estimators_", [fitted.classifier])
        return cls(
            classes=classes,
            tokenizer=tokenizer,
            ngrams=candidate.features.ngrams,
            vocabulary=vocabulary[features.columns],
            idf=None if features.tf_idf is None else features.tf_idf.idf_,
            kernel=Kernel(kernel_name, features.transform(training.counts)) if kernel_name else None,
            weights=_text_weights(parts, len(training.labels)) if kernel_name else _feature_weights(parts),
            # Both naive Bayes models take every class to be as likely, so they have no intercept.
            bias=np.hstack([getattr(part, "intercept_", np.zeros(len(classes))) for part in parts]),
        )

    def predict(self, texts: Sequence[str]) -> list[str]:
        counts = count_known_ngrams(self.tokenizer(texts), self.ngrams, self.vocabulary)
        features = Features.restored(len(self.vocabulary), self.idf).transform(counts)
        starts = range(0, len(texts), TEXTS_AT_ONCE)
        scores = np.vstack([self._scores(features[start : start + TEXTS_AT_ONCE]) for start in starts])
        numbers = (scores.ravel() > 0).astype(int) if len(self.weights) == 1 else scores.argmax(axis=1)
        return [self.classes[number] for number in numbers]

    def _scores(self, features: csr_array) -> NDArray[np.float64]:
        inputs = self.kernel.similarities(features) if self.kernel else features
        return np.asarray(inputs @ self.weights.T + self.bias)

    def to_bytes(self) -> bytes:
        arrays = {
            "format": np.array(FORMAT),
            "classes": np.array(self.classes),
            "tokenizer": np.array([self.tokenizer.language, self.tokenizer.form, *self.tokenizer.parts_of_speech]),
            "ngrams": np.array(self.ngrams),
            "vocabulary": np.frombuffer("\n".join(self.vocabulary).encode(), np.uint8),
            "weights": self.weights,
            "bias": self.bias,
        }
        if self.idf is not None:
            arrays["idf"] = self.idf
        if self.kernel:
            sparse = self.kernel.training_features
            arrays["kernel"] = np.array(self.kernel.name)
            arrays |= {"data": sparse.data, "indices": sparse.indices, "indptr": sparse.indptr}
        return pack(arrays)

    @classmethod
    def load(cls, path: Path) -> "SavedModel":
        try:
            return cls._from_arrays(unpack(path.read_bytes()))
        except OSError as error:
            raise UserError(f"Could not read {path}: {error.strerror or error}.") from error
        except (KeyError, ValueError, EOFError, TypeError, zipfile.BadZipFile, zlib.error) as error:
            raise UserError(f"{path} is not a model that `staymatch lab --save` wrote.") from error

    @classmethod
    def _from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "SavedModel":
        if arrays["format"] != FORMAT:
            raise ValueError("unknown format")
        language, form, *parts_of_speech = arrays["tokenizer"].tolist()
        vocabulary = np.array(arrays["vocabulary"].tobytes().decode().split("\n"), object)
        kernel = None
        if "kernel" in arrays:
            shape = len(arrays["indptr"]) - 1, len(vocabulary)
            sparse = csr_array((arrays["data"], arrays["indices"], arrays["indptr"]), shape=shape)
            kernel = Kernel(str(arrays["kernel"]), sparse)
        return cls(
            classes=arrays["classes"].tolist(),
            tokenizer=Tokenizer(language, form, tuple(parts_of_speech)),
            ngrams=int(arrays["ngrams"]),
            vocabulary=vocabulary,
            idf=arrays.get("idf"),
            kernel=kernel,
            weights=arrays["weights"],
            bias=arrays["bias"],
        )


def _feature_weights(parts: Sequence[BaseEstimator]) -> NDArray[np.float64]:
    return np.vstack([part.coef_ if hasattr(part, "coef_") else part.feature_log_prob_ for part in parts])


def _text_weights(machines: Sequence[BaseEstimator], texts: int) -> NDArray[np.float64]:
    """A kernel SVM weighs training texts. All but its support vectors get zero."""
    weights = np.zeros((len(machines), texts))
    for row, machine in zip(weights, machines, strict=True):
        row[machine.support_] = machine.dual_coef_.toarray().ravel()
    return weights
