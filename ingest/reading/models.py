"""Everything that reading needs, and its form as plain arrays. Nothing is ever unpickled."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.fitting.sentiment.model import SentimentModel
from ingest.reading.rules.lexicon import Lexicon, Term
from recommender.domain.catalogue import Catalogue


@dataclass(frozen=True)
class Models:
    catalogue: Catalogue
    sentiment: SentimentModel
    terms: dict[str, Term]
    english: frozenset[str]

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.catalogue, self.terms)

    def __reduce__(self) -> tuple[Any, ...]:
        """Every batch takes the models to a worker, so they travel packed and each worker unpacks them once."""
        return _unpacked, (self.packed, self.catalogue)

    @cached_property
    def packed(self) -> bytes:
        """Weights are rounded to one byte each."""
        step = max(float(np.abs(self.sentiment.weights).max()), 1e-6) ** 0.5 / 127
        coded = np.sign(self.sentiment.weights) * np.sqrt(np.abs(self.sentiment.weights)) / step
        return pack(
            {
                "weights": coded.round().astype(np.int8),
                "step": np.array(step),
                "bias": self.sentiment.bias,
                "terms": np.array([(name, term.aspect or "", term.synonym_of) for name, term in self.terms.items()]),
                "sure": np.array([term.sure for term in self.terms.values()]),
                "english": np.array(sorted(self.english)),
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes, catalogue: Catalogue) -> "Models":
        arrays = unpack(data)
        roots = arrays["weights"] * arrays["step"].astype(np.float32)
        rows = zip(arrays["terms"].tolist(), arrays["sure"].tolist(), strict=True)
        terms = {name: Term(aspect or None, sure, synonym) for (name, aspect, synonym), sure in rows}
        sentiment = SentimentModel(roots * np.abs(roots), arrays["bias"])
        models = cls(catalogue, sentiment, terms, frozenset(arrays["english"].tolist()))
        vars(models)["packed"] = data
        return models


_last_unpacked: list[Models] = []


def _unpacked(data: bytes, catalogue: Catalogue) -> Models:
    for models in _last_unpacked:
        if models.packed == data and models.catalogue == catalogue:
            return models
    _last_unpacked[:] = [models := Models.from_bytes(data, catalogue)]
    return models


def pack(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(data: bytes) -> dict[str, NDArray[Any]]:
    return dict(np.load(io.BytesIO(data), allow_pickle=False))
