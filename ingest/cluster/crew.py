"""Workers that write to the staging tables. Each task takes effect once, however often a lost worker's is run again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from operator import call
from typing import Any, TypeVar
from uuid import uuid4

from pydantic import TypeAdapter
from sqlalchemy import URL, Connection, text

from ingest.cluster.staging import FINISHED_TASKS, SCHEMA
from ingest.workers.pool import Workers
from recommender.domain.errors import UserError
from recommender.storage.database import Database

Outcome = TypeVar("Outcome")

TASKS_A_WORKER = 8  # in flight, so that a slow one holds up no other

# A second worker on the same task waits here until the first has committed or died.
_CLAIM = text(
    f"INSERT INTO {FINISHED_TASKS} VALUES (:name) ON CONFLICT (name) DO UPDATE SET name = :name RETURNING outcome"
)
_RECORD = text(f"UPDATE {FINISHED_TASKS} SET outcome = :outcome WHERE name = :name")


@dataclass(frozen=True)
class Crew:
    workers: Workers
    url: URL
    staging: Connection  # this process's own
    name: str = field(default_factory=lambda: uuid4().hex)

    def start(self, work: Callable[..., Outcome], kind: type[Outcome], *arguments: Any) -> Callable[[], Outcome]:
        """`work` gets a connection before its arguments. Calling the result waits for it."""
        self.staging.commit()  # so that the worker sees all that this process wrote, and waits for none of its locks
        return self.workers.start(self._task(work, kind, *arguments))

    def map(
        self, work: Callable[..., Outcome], kind: type[Outcome], batches: Iterable[Any], *shared: Any
    ) -> Iterator[Outcome]:
        """Results in order. `work` gets a connection, a batch, and then what is shared."""
        self.staging.commit()
        tasks = (self._task(work, kind, batch, *shared) for batch in batches)
        return replace(self.workers, backlog=TASKS_A_WORKER).map(call, tasks)

    def enlist(self) -> None:
        self.staging.execute(_CLAIM, {"name": self.name})
        self.staging.commit()

    def _task(self, work: Callable[..., Outcome], kind: type[Outcome], *arguments: Any) -> Callable[[], Outcome]:
        return partial(_once, self.url, self.name, uuid4().hex, work, kind, *arguments)


def can_reach(url: URL, lock_holder: int) -> bool:
    """Whether this worker reaches the same server, since "localhost" may be another."""
    try:
        with _database(url).reading() as connection:
            holds_lock = text("SELECT count(*) FROM pg_locks WHERE pid = :pid AND locktype = 'advisory'")
            return bool(connection.scalar(holds_lock, {"pid": lock_holder}))
    except UserError:
        return False


def _database(url: URL) -> Database:
    return Database(url.render_as_string(hide_password=False))


def _once(
    url: URL, crew: str, task: str, work: Callable[..., Outcome], kind: type[Outcome], *arguments: Any
) -> Outcome:
    as_json = TypeAdapter(kind)
    with _database(url).in_schema(SCHEMA) as connection:
        if not connection.scalar(text(f"SELECT count(*) FROM {FINISHED_TASKS} WHERE name = :name"), {"name": crew}):
            raise UserError("This task is left over from an ingest that was stopped.")
        if recorded := connection.scalar(_CLAIM, {"name": task}):
            return as_json.validate_json(recorded)
        outcome = work(connection, *arguments)
        connection.execute(_RECORD, {"name": task, "outcome": as_json.dump_json(outcome).decode()})
        return outcome
