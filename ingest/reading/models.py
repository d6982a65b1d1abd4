"""What a fit learnt of one corpus, which reading applies on top of the shipped weights."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ingest.arrays import pack, unpack
from ingest.reading import weights
from ingest.reading.findings import ReviewTexts
from ingest.reading.lexicon import Lexicon
from ingest.reading.tone import ToneModel
from ingest.reading.vocabulary import Term
from recommender.domain.catalogue import Catalogue

MUCH_PROSE = 3_000_000  # characters, about a minute of second opinions on two cores


@dataclass(frozen=True)
class Models:
    catalogue: Catalogue
    tone: ToneModel
    terms: dict[str, Term]
    has_much_prose: bool = False  # so the slow, careful reader gets only the most doubtful of it

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.catalogue, self.terms)

    def __reduce__(self) -> tuple[Any, ...]:
        """Every batch takes the models to a worker, so they travel packed and each worker unpacks them once."""
        return _unpacked, (self.packed, self.catalogue)

    @cached_property
    def packed(self) -> bytes:
        """Weights are rounded to one byte each, more finely near zero."""
        roots = np.sign(self.tone.weights) * np.sqrt(np.abs(self.tone.weights))
        step = max(float(np.abs(roots).max()), 1e-3) / 127
        terms = json.dumps({name: term._asdict() for name, term in self.terms.items()})
        return pack(
            {
                "roots": np.round(roots / step).astype(np.int8),
                "step": np.array(step, np.float32),
                "bias": self.tone.bias,
                "terms": np.array(terms.encode()),
                "has_much_prose": np.array(self.has_much_prose),
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes, catalogue: Catalogue) -> "Models":
        arrays = unpack(data)
        roots = arrays["roots"] * arrays["step"]
        terms = {name: Term(**term) for name, term in json.loads(arrays["terms"].item()).items()}
        models = cls(catalogue, ToneModel(roots * np.abs(roots), arrays["bias"]), terms, bool(arrays["has_much_prose"]))
        vars(models)["packed"] = data
        return models


def starter_models(catalogue: Catalogue) -> Models:
    """What the Booking.com reviews taught, so that a small file is read as well as a large one."""
    return Models.from_bytes(weights.STARTER.read_bytes(), catalogue)


def suited_to(models: Models, sample: Sequence[ReviewTexts], reviews: int) -> Models:
    """For a corpus of this many reviews. It is settled at a fit, so that a text's result cannot depend on its batch."""
    sampled = sum(len(review.title or "") + len(review.text or "") for review in sample)
    return replace(models, has_much_prose=sampled * reviews > MUCH_PROSE * len(sample))


_last_unpacked: list[Models] = []


def _unpacked(data: bytes, catalogue: Catalogue) -> Models:
    for models in _last_unpacked:
        if models.packed == data and models.catalogue == catalogue:
            return models
    _last_unpacked[:] = [models := Models.from_bytes(data, catalogue)]
    return models
