"""The multilingual model at run time. It is exported once, into the cache."""

import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from safetensors import safe_open

from recommender.domain.errors import UserError
from recommender.language.base_model import BASE_MODEL, EMBEDDINGS, WEIGHTS_FILE
from recommender.language.changes import Weights
from recommender.language.runtime import has_gpu, open_session

_EXPORT_VERSION = 2  # raise it when export.py would write another graph
_ROWS_AT_ONCE = 20_000


class Network(ABC):
    def is_ready(self) -> bool:
        return BASE_MODEL.is_cached() and self._graph_file.exists() and _embeddings_file().exists()

    def prepare(self) -> None:
        """Download and export whatever is not at hand."""
        BASE_MODEL.folder()
        write_once(_embeddings_file(), _save_embeddings)
        write_once(self._graph_file, self._save_graph)

    @abstractmethod
    def _name(self) -> str:
        """It differs whenever the weights do."""

    @abstractmethod
    def _weights(self) -> Weights: ...

    def _run(self, piece_ids: list[list[int]], kinds: list[int]) -> NDArray[np.float32]:
        """Texts by pieces by channels. Give a processor one text, or its rounding to bytes depends on the others."""
        session = self._session
        embeddings = self._embeddings[np.array(piece_ids)].astype(np.float32)
        (rows,) = session.run(None, {"embeddings": embeddings, "kind": np.array(kinds, np.int64)[:, None]})
        return np.asarray(rows)

    @cached_property
    def _session(self) -> Any:
        self.prepare()
        return open_session(self._graph_file, has_gpu())

    @cached_property
    def _embeddings(self) -> NDArray[np.float16]:
        """Mapped, so that only the pieces that are met take memory."""
        return np.asarray(np.load(_embeddings_file(), mmap_mode="r"))

    @cached_property
    def _graph_file(self) -> Path:
        return cache_folder() / f"{self._name()}-{_EXPORT_VERSION}{'-gpu' * has_gpu()}.onnx"

    def _save_graph(self, path: Path) -> None:
        from recommender.language.export import tagger_graph  # onnx is needed only this once

        path.write_bytes(tagger_graph(self._weights(), in_floats=has_gpu()))


def cache_folder() -> Path:
    return user_cache_path("staymatch") / f"multilingual-{BASE_MODEL.revision[:8]}"


def _embeddings_file() -> Path:
    return cache_folder() / "embeddings.npy"


def _save_embeddings(path: Path) -> None:
    """A part at a time, since a server may have to do this, and all at once takes a gigabyte."""
    weights = BASE_MODEL.folder() / WEIGHTS_FILE
    with safe_open(weights, "numpy") as file:
        halved = np.empty(file.get_slice(EMBEDDINGS).get_shape(), np.float16)
    for start in range(0, len(halved), _ROWS_AT_ONCE):
        rows = slice(start, min(start + _ROWS_AT_ONCE, len(halved)))
        with safe_open(weights, "numpy") as file:  # closing it lets go of what was mapped
            halved[rows] = file.get_slice(EMBEDDINGS)[rows]
    np.save(path, halved)


def write_once(path: Path, write: Callable[[Path], None]) -> None:
    """The file appears whole or not at all, even when several processes write it at once."""
    if path.exists():
        return
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            write(Path(scratch, path.name))
            Path(scratch, path.name).replace(path)
    except OSError as error:
        raise UserError(f"Could not keep the language model in {path.parent}: {error}.") from error
