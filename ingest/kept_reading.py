"""The findings of a long run's finished batches, kept outside the database in case the run is interrupted."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from ingest.counting.columns import StoredReviews
from ingest.reading.findings import AlertColumns, Findings, NeedColumns, OpinionColumns, ReadingColumns, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.reader import reader_version
from recommender.storage.database import Database

_TABLES = {"opinions": OpinionColumns, "needs": NeedColumns, "alerts": AlertColumns, "readings": ReadingColumns}


class KeptReading:
    """A batch is known by its texts and the models, so nothing stale is ever found. A full disk only loses the gain."""

    def __init__(self, database: Database, models: Models) -> None:
        self._folder = _folder(database)
        self._recipe = hashlib.sha256(f"{reader_version()}{models.catalogue.digest}".encode() + models.packed)

    def file_for(self, batch: StoredReviews) -> Path:
        digest = self._recipe.copy()
        for name in ReviewTexts._fields:
            digest.update("\0".join(map(str, getattr(batch, name).tolist())).encode(errors="replace"))
        return self._folder / f"{digest.hexdigest()}.npz"


def load_findings(file: Path) -> Findings | None:
    try:
        with np.load(file, allow_pickle=False) as arrays:
            tables = {table: kind(**_columns(arrays, table, kind)) for table, kind in _TABLES.items()}
            return Findings(**tables, effort=int(arrays["effort"]))
    except (OSError, EOFError, BadZipFile):
        return None


def keep_findings(file: Path, findings: Findings) -> None:
    arrays = {
        f"{table}.{name}": _storable(column)
        for table in _TABLES
        for name, column in vars(getattr(findings, table)).items()
    }
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        np.savez(file, allow_pickle=False, effort=findings.effort, **arrays)


def discard_kept_reading(database: Database) -> None:
    shutil.rmtree(_folder(database), ignore_errors=True)


def _folder(database: Database) -> Path:
    location = str(database.path.resolve() if database.path else database)
    return user_cache_path("staymatch") / "unfinished" / hashlib.sha256(location.encode()).hexdigest()[:16]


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
