"""One refresh's data, read in one transaction, with a memory of what was already loaded from that refresh."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from sqlalchemy import Connection, select

from recommender.domain.errors import NoDataError
from recommender.storage import migrating
from recommender.storage.database import Database
from recommender.storage.tables import cities, hotel_records, runs

MEMO_ENTRIES = 600  # an entry is at most one city's hotels, or their scores on one aspect

Arguments = ParamSpec("Arguments")
Loaded = TypeVar("Loaded")

_LATEST_RUN = select(runs.c.id, runs.c.finished_at).order_by(runs.c.id.desc()).limit(1)
_ANY_SERVED_CITY = select(cities.c.id).where(cities.c.hotels > 0).limit(1)
_ANY_RECORD = select(hotel_records.c.id).limit(1)
_memos: WeakKeyDictionary[Database, tuple[Any, dict[Any, Any]]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Snapshot:
    connection: Connection
    run_id: int
    memo: dict[Any, Any]

    def rows(self, query: Any, **parameters: Any) -> list[Any]:
        return list(self.connection.execute(query, parameters).all())

    def row(self, query: Any) -> Any:
        """Of a query that gives exactly one."""
        return self.connection.execute(query).one()


@contextmanager
def snapshot(database: Database, *, or_only_listings: bool = False) -> Iterator[Snapshot]:
    empty = NoDataError(f"{database} holds no reviews yet. Run `staymatch ingest FILE`, or try `staymatch demo`.")
    if database not in _memos:
        with database.reading() as connection:
            revision = migrating.revision(connection, str(database))
        if revision is None:
            raise empty
        if revision != migrating.latest_revision():
            database.upgrade()
    with database.reading() as connection:
        run = connection.execute(_LATEST_RUN).first()
        known_run, memo = _memos.get(database, (None, {}))
        if known_run != run or run is None:
            has_reviews = connection.scalar(_ANY_SERVED_CITY) is not None
            if run is None or not (has_reviews or (or_only_listings and connection.scalar(_ANY_RECORD))):
                raise empty
            memo = {}
            if has_reviews:
                _memos[database] = run, memo
        yield Snapshot(connection, run.id, memo)


def remembered(
    load: Callable[Concatenate[Snapshot, Arguments], Loaded],
) -> Callable[Concatenate[Snapshot, Arguments], Loaded]:
    """Load once for each refresh. Callers share the result, so they must not change it."""

    @wraps(load)
    def recall(data: Snapshot, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Loaded:
        key = load, args, tuple(kwargs.items())
        loaded: Loaded | None = data.memo.get(key)
        if loaded is None:
            if len(data.memo) >= MEMO_ENTRIES:
                data.memo.clear()
            loaded = data.memo[key] = load(data, *args, **kwargs)
        return loaded

    return recall
