"""How alike two phrases are in meaning, in any two languages. The model is loaded at its first use."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def likeness(first: str, second: str) -> float:
    return float(_vector(first) @ _vector(second))


class Examples:
    """Phrases under labels. Their vectors are worked out once, and kept in the cache."""

    def __init__(self, phrases: Mapping[str, Sequence[str]], is_centred: bool = False) -> None:
        """To the model all lone words are alike. Centring takes away what the examples have in common."""
        self._is_centred = is_centred
        self._labels = [label for label, examples in phrases.items() for _ in examples]
        self._phrases = [phrase for examples in phrases.values() for phrase in examples]

    def likeness(self, phrase: str) -> dict[str, float]:
        """For each label, the cosine of its nearest example. The likest label comes first."""
        cosines = self._directions @ _unit(_vector(phrase) - self._centre)
        found: dict[str, float] = {}
        for number in np.argsort(-cosines, kind="stable").tolist():
            found.setdefault(self._labels[number], float(cosines[number]))
        return found

    def nearest(self, phrase: str, at_least: float = 0) -> str | None:
        label, cosine = next(iter(self.likeness(phrase).items()))
        return label if cosine >= at_least else None

    @cached_property
    def _centre(self) -> NDArray[np.float32]:
        return np.asarray(self._vectors.mean(axis=0) * self._is_centred)

    @cached_property
    def _directions(self) -> NDArray[np.float32]:
        return _unit(self._vectors - self._centre)

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        from recommender.language.network import cache_folder, write_once

        def save(path: Path) -> None:
            np.save(path, np.array([_vector(phrase) for phrase in self._phrases]))

        path = cache_folder() / f"examples-{hashlib.sha256(repr(self._phrases).encode()).hexdigest()[:16]}.npy"
        write_once(path, save)
        return np.asarray(np.load(path))


def _vector(phrase: str) -> NDArray[np.float32]:
    from recommender.language.encoder import vector

    return vector(phrase)


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))
