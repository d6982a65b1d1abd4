"""Opening the database: one writer at a time, and readers that see one refresh whole."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from recommender.domain.errors import NoDataError, UserError
from recommender.storage import migrating

OLDEST_SQLITE = (3, 32)  # the first to take over 999 parameters in a statement

_WRITER_PRAGMAS = (
    "busy_timeout=3000",
    "page_size=16384",  # of a new file; larger pages make a long log quicker to look through
    "journal_mode=WAL",
    "cache_size=-200000",  # in kilobytes
    "secure_delete=ON",  # so that no removed text stays in the file
)
_WRITER_LOCK = 0x5354_4159  # PostgreSQL advisory lock
_BUSY = "Another staymatch command is writing to {}. Run this one again when it has finished."
_DAMAGED = "It is damaged. Put a backup in its place, or ingest your files into a new database."
_ADVICE: dict[int | str | None, str] = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_FULL: "Free some disk space, there or in the temporary folder, and run it again.",
    sqlite3.SQLITE_IOERR: "The disk may be full or failing. Check the free disk space, and run it again.",
    "53100": "Free some disk space on its server, and run it again.",
    "XX001": _DAMAGED,
    "XX002": _DAMAGED,
}


class Database:
    def __init__(self, location: str | Path) -> None:
        self.url = _parse(str(location))
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    def __str__(self) -> str:
        """Safe to show: a password can hide in the query as well as before the host."""
        return str(self.path or self.url.set(query={}).render_as_string(hide_password=True))

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A read-only transaction, so that every query sees the same refresh."""
        if self.path and not self.path.exists():
            raise NoDataError(f"There is no database at {self}. Run `staymatch ingest FILE`, or try `staymatch demo`.")
        with self._explained(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction behind the writer's lock: all of it is published, or none."""
        self.upgrade()
        with self._locked(foreign_keys=True) as connection:
            yield connection

    @contextmanager
    def in_schema(self, schema: str) -> Iterator[Connection]:
        """PostgreSQL's tables in another schema, with no lock taken. It may commit as it goes, and does at its end."""
        with self._explained(), self._postgres(poolclass=NullPool).connect() as connection:
            # For each transaction, or a connection pooler would hand the setting on to other clients.
            driver: Any = connection.connection.driver_connection
            event.listen(connection, "begin", lambda _: driver.execute(f"SET LOCAL search_path TO {schema}"))
            yield connection
            connection.commit()

    def upgrade(self) -> None:
        """Create or migrate the schema. Another program's database is refused before anything is written."""
        if not self.path or self.path.exists():
            with self.reading() as connection:
                if migrating.revision(connection, str(self)) == migrating.latest_revision():
                    return
        elif not self.path.parent.is_dir():
            raise UserError(f"The folder {self.path.parent} does not exist. Create it, or choose another --db.")
        # SQLite alters a table by copying it, which foreign keys would turn into deletions.
        with self._locked(foreign_keys=False) as connection:
            migrating.migrate(connection)

    def close(self) -> None:
        self._reader.dispose()

    @cached_property
    def _reader(self) -> Engine:
        if not self.path:
            options = {"isolation_level": "REPEATABLE READ", "postgresql_readonly": True}
            return self._postgres(execution_options=options, pool_pre_ping=True)
        return self._sqlite("ro", "BEGIN", ["busy_timeout=5000"])

    @contextmanager
    def _locked(self, foreign_keys: bool) -> Iterator[Connection]:
        pragmas = [*_WRITER_PRAGMAS, f"foreign_keys={foreign_keys:d}"]
        engine = self._sqlite("rwc", "BEGIN IMMEDIATE", pragmas, NullPool) if self.path else self._postgres()
        try:
            with self._explained(), engine.connect() as connection:
                with connection.begin():
                    if not self.path and not connection.scalar(select(func.pg_try_advisory_xact_lock(_WRITER_LOCK))):
                        raise UserError(_BUSY.format(self))
                    yield connection
                if self.path:
                    _checkpoint(connection)
        finally:
            engine.dispose()

    def _sqlite(self, mode: str, begin: str, pragmas: list[str], pool: Any = None) -> Engine:
        assert self.path
        _check_sqlite_version()
        uri = f"{self.path.absolute().as_uri()}?mode={mode}"

        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
            return connection

        engine = create_engine(self.url, creator=connect, poolclass=pool, hide_parameters=True)
        # Python's driver sends no BEGIN before a SELECT.
        event.listen(engine, "begin", lambda connection: connection.connection.driver_connection.execute(begin))
        return engine

    def _postgres(self, **options: Any) -> Engine:
        try:
            url = self.url.set(drivername="postgresql+psycopg")
            return create_engine(url, hide_parameters=True, connect_args={"connect_timeout": 10}, **options)
        except ImportError as error:
            raise UserError("PostgreSQL needs its driver. Install staymatch with the extra [postgres].") from error

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            driver_error = getattr(error, "orig", error)
            cause = str(driver_error).strip().partition("\n")[0]
            for secret in filter(None, (self.url.password, self.url.query.get("password"))):
                cause = cause.replace(str(secret), "***")
            code = _error_code(driver_error)
            if code == sqlite3.SQLITE_BUSY:
                raise UserError(_BUSY.format(self)) from None
            if code == sqlite3.SQLITE_NOTADB:
                raise UserError(migrating.NOT_OURS.format(self)) from None
            message = f"Could not use the database {self}: {cause}. Nothing was changed. {_ADVICE.get(code, '')}"
            raise DatabaseError(message.strip()) from None


class DatabaseError(UserError):
    """The database is out of reach, out of space, or damaged."""


def _error_code(driver_error: BaseException) -> int | str | None:
    """SQLite's primary result code, or PostgreSQL's SQLSTATE."""
    if extended := getattr(driver_error, "sqlite_errorcode", None):
        return int(extended) & 0xFF
    return getattr(driver_error, "sqlstate", None)


def _check_sqlite_version() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed, found = (".".join(map(str, version)) for version in (OLDEST_SQLITE, sqlite3.sqlite_version_info))
        raise UserError(
            f"staymatch needs SQLite {needed} or newer, and this Python has {found}. "
            "Use a Python with a newer SQLite, or give --db a PostgreSQL URL."
        )


def _checkpoint(connection: Connection) -> None:
    driver: Any = connection.connection.driver_connection
    try:
        driver.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.OperationalError:
        return  # the run is safely committed to the log, which the next writer folds in


def _parse(location: str) -> URL:
    # A mistyped URL must not be taken for a path, which messages would show with its password.
    if not re.search(r"://|^postgres\S*:|password=", location):
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location.replace("postgres://", "postgresql://", 1))
    except (ArgumentError, ValueError):
        raise UserError("--db is not a valid URL. Use a path, or postgresql://USER:PASSWORD@HOST/NAME.") from None
    if url.get_backend_name() not in ("sqlite", "postgresql") or url.database in (None, "", ":memory:"):
        raise UserError("--db must be a path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME.")
    return url
