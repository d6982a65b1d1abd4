"""One command's writing to the database, and its record in the history."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection

from ingest.cluster import staging
from ingest.cluster.crew import Crew
from ingest.cluster.kept_in_table import KeptInTable
from ingest.kept_reading import KeptInFolder
from ingest.progress import Progress
from ingest.store.bulk import next_id
from ingest.store.hotels import HotelStore
from ingest.summaries import Correction, IngestSummary
from recommender.storage.database import Database
from recommender.storage.tables import runs
from recommender.storage.word_index import ensure_index


@dataclass(frozen=True, kw_only=True)
class Run:
    """What every step of a run works with."""

    id: int
    database: Database
    connection: Connection
    hotels: HotelStore
    progress: Progress
    crew: Crew | None = None  # where a cluster's workers write too
    metrics: dict[str, Any] = field(default_factory=dict)  # of the models, if it fitted them

    @property
    def is_first(self) -> bool:
        return self.id == 1

    @property
    def has_fitted(self) -> bool:
        return bool(self.metrics)


@contextmanager
def start_run(database: Database, progress: Progress) -> Iterator[Run]:
    """One transaction: all of the run is published, or none. Once it is, no kept reading is left."""
    with database.writing() as connection:
        ensure_index(connection)
        if not database.path:
            with database.in_schema(staging.SCHEMA) as apart:
                staging.discard(apart)  # what a cluster's run left when it was stopped
        run_id, hotels = next_id(connection, runs), HotelStore(connection)
        yield Run(id=run_id, database=database, connection=connection, hotels=hotels, progress=progress)
        if not database.path:
            KeptInTable(connection).discard()
    KeptInFolder(database).discard()


def record_ingest(run: Run, summary: IngestSummary, file_names: Sequence[str]) -> None:
    _record(run, "ingest", asdict(summary) | {"files": file_names})


def record_correction(run: Run, correction: Correction) -> None:
    _record(run, correction.action, asdict(correction))


def _record(run: Run, action: str, summary: Mapping[str, Any]) -> None:
    now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    run.connection.execute(
        runs.insert().values(id=run.id, finished_at=now, action=action, summary=summary, metrics=run.metrics or None)
    )
