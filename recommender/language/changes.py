"""A tagger as we ship it: what training changed in the base model, and the layers that it added, as plain arrays."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from recommender.language.base_model import BASE_MODEL, EMBEDDINGS, WEIGHTS_FILE

Weights = Mapping[str, NDArray[np.float32]]

# A change is rounded to steps of this many of its row's standard deviations, which packs to under 4 bits a weight.
STEP = 0.6


def base_weights() -> dict[str, NDArray[np.float32]]:
    """All but the pieces' embeddings, which are most of the model and which training leaves alone."""
    with safe_open(BASE_MODEL.folder() / WEIGHTS_FILE, "numpy") as file:
        return {name: file.get_tensor(name) for name in file.keys() if name != EMBEDDINGS}  # noqa: SIM118


def save_changes(trained: Weights, path: Path) -> None:
    base, arrays = base_weights(), {}
    for name, weights in trained.items():
        change = weights - base.get(name, 0)
        if name in base and change.ndim == 2:
            steps = STEP * change.std(axis=1, keepdims=True).clip(1e-9)
            arrays[name], arrays[f"{name}.steps"] = np.round(change / steps).clip(-127, 127).astype(np.int8), steps
        else:
            arrays[name] = change
    np.savez_compressed(path, allow_pickle=False, **arrays)


def changed_weights(path: Path) -> Weights:
    weights = base_weights()
    with np.load(path, allow_pickle=False) as arrays:
        for name in (name for name in arrays if not name.endswith(".steps")):
            weights[name] = weights.get(name, 0) + arrays[name] * arrays.get(f"{name}.steps", np.float32(1))
    return weights
