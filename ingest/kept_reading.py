"""The findings of a long run's finished batches, kept apart in case the run is interrupted."""

import hashlib
import io
import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ingest.arrays import unpack
from ingest.counting.columns import StoredReviews
from ingest.reading.findings import AlertColumns, Findings, NeedColumns, OpinionColumns, ReadingColumns, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.reader import reader_version
from recommender.storage.database import Database

_TABLES = {"opinions": OpinionColumns, "needs": NeedColumns, "alerts": AlertColumns, "readings": ReadingColumns}


class BatchNames:
    """A batch is known by its texts and the models, so nothing stale is ever found."""

    def __init__(self, models: Models) -> None:
        self._recipe = hashlib.sha256(f"{reader_version()}{models.catalogue.digest}".encode() + models.packed)

    def of(self, batch: StoredReviews) -> str:
        digest = self._recipe.copy()
        for name in ReviewTexts._fields:
            digest.update("\0".join(map(str, getattr(batch, name).tolist())).encode(errors="replace"))
        return digest.hexdigest()


class KeptInFolder:
    """In the user's cache. A full disk only loses the gain."""

    def __init__(self, database: Database) -> None:
        location = str(database.path.resolve() if database.path else database)
        self._folder = user_cache_path("staymatch") / "unfinished" / hashlib.sha256(location.encode()).hexdigest()[:16]

    def load(self, name: str) -> Findings | None:
        with suppress(OSError, EOFError, ValueError, BadZipFile):  # missing, or cut short
            return unpacked((self._folder / name).read_bytes())
        return None

    def keep(self, name: str, findings: Findings) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._folder / name).write_bytes(packed(findings))

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def packed(findings: Findings) -> bytes:
    arrays = {
        f"{table}.{name}": _storable(column)
        for table in _TABLES
        for name, column in vars(getattr(findings, table)).items()
    }
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, effort=findings.effort, **arrays)
    return buffer.getvalue()


def unpacked(data: bytes) -> Findings:
    arrays = unpack(data)
    tables = {table: kind(**_columns(arrays, table, kind)) for table, kind in _TABLES.items()}
    return Findings(**tables, effort=int(arrays["effort"]))


def _columns(arrays: Mapping[str, NDArray[Any]], table: str, kind: type) -> dict[str, NDArray[Any]]:
    return {column.name: _restored(arrays[f"{table}.{column.name}"]) for column in fields(kind)}


def _storable(column: NDArray[Any]) -> NDArray[Any]:
    if column.dtype.kind in "OU":
        return np.array(json.dumps(column.tolist()).encode())
    is_whole = column.dtype.kind == "i"
    return column.astype(np.min_scalar_type(-1 - np.abs(column).max(initial=0))) if is_whole else column


def _restored(stored: NDArray[Any]) -> NDArray[Any]:
    if stored.dtype.kind == "S":
        return np.array(json.loads(stored.item()), object)
    return stored.astype(np.int64) if stored.dtype.kind == "i" else stored
