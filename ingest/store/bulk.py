"""Moving many rows at once. Values go to columns by name; plain tuples exist only here, at the driver."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, Select, Table, bindparam, func, select

from ingest.columnar import Columns, plain_columns
from ingest.workers.pool import batched

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_NUMPY_KINDS: dict[type, str] = {int: "i8", float: "f8", bool: "?"}
_ROWS_AT_ONCE = 10_000
HOTELS_AT_ONCE = 250
ROWS_A_STATEMENT = 500  # SQLite takes opinions a third faster with many rows to a statement

Named = Mapping[str, Sequence[Any]]  # columns


def insert_rows(connection: Connection, table: Table, rows: Iterable[NamedTuple]) -> None:
    """Rows of one type, whose fields name the columns. Values are plain, with dates as ISO text."""
    for batch in batched(rows, _ROWS_AT_ONCE):
        insert_named(connection, table, dict(zip(batch[0]._fields, zip(*batch, strict=True), strict=True)))


def insert_named(connection: Connection, table: Table, columns: Named) -> None:
    if connection.dialect.name == "sqlite":
        _insert_in_sqlite(connection, table, columns)
    else:
        _copy(connection, table.name, columns)


def insert_columns(connection: Connection, table: Table, columns: "DataclassInstance") -> None:
    """A dataclass of equally long lists or NumPy arrays, whose fields name the columns. An array's NaN is null."""
    insert_named(connection, table, plain_columns(columns, bool_as=int))


def add_columns(connection: Connection, table: Table, columns: "DataclassInstance") -> None:
    """Where a row with the same key is there, these values are added to its own."""
    _merge(connection, table, columns, "{table}.{name} + excluded.{name}")


def replace_columns(connection: Connection, table: Table, columns: "DataclassInstance") -> None:
    _merge(connection, table, columns, "excluded.{name}")


def _merge(connection: Connection, table: Table, columns: "DataclassInstance", new_value: str) -> None:
    plain, keys = plain_columns(columns, bool_as=int), table.primary_key.columns.keys()
    changes = (f"{name} = {new_value.format(table=table.name, name=name)}" for name in plain if name not in keys)
    on_conflict = f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(changes)}"
    if connection.dialect.name == "sqlite":
        _insert_in_sqlite(connection, table, plain, on_conflict)
        return
    arriving = f"arriving_{table.name}"  # COPY cannot merge
    connection.exec_driver_sql(f"CREATE TEMPORARY TABLE IF NOT EXISTS {arriving} (LIKE {table.name}) ON COMMIT DROP")
    _copy(connection, arriving, plain)
    connection.exec_driver_sql(f"INSERT INTO {table.name} SELECT * FROM {arriving} {on_conflict}; TRUNCATE {arriving}")


def _copy(connection: Connection, table: str, columns: Named) -> None:
    if any(columns.values()):
        with _driver(connection).cursor() as cursor, cursor.copy(f"COPY {_target(table, columns)} FROM STDIN") as copy:
            for row in zip(*columns.values(), strict=True):
                copy.write_row(row)


def _insert_in_sqlite(connection: Connection, table: Table, columns: Named, on_conflict: str = "") -> None:
    """Its driver is slow to bind a null, so an empty column is spelt out."""
    if not any(columns.values()):
        return
    is_filled = [any(value is not None for value in column) for column in columns.values()]
    row_marks = f"({', '.join('?' if is_bound else 'NULL' for is_bound in is_filled)})"
    filled, driver = list(compress(columns.values(), is_filled)), _driver(connection)

    def statement(rows: int) -> str:
        return f"INSERT INTO {_target(table.name, columns)} VALUES {', '.join([row_marks] * rows)} {on_conflict}"

    # A statement of several rows first copies each page that it changes, and an index scatters them over many.
    rows = len(filled[0])
    together = 0 if table.indexes else rows - rows % ROWS_A_STATEMENT
    of_many = statement(ROWS_A_STATEMENT)
    values: list[Any] = [None] * (ROWS_A_STATEMENT * len(filled))
    for first in range(0, together, ROWS_A_STATEMENT):
        for place, column in enumerate(filled):
            values[place :: len(filled)] = column[first : first + ROWS_A_STATEMENT]
        driver.execute(of_many, values)
    driver.executemany(statement(1), zip(*(column[together:] for column in filled), strict=True))


def _driver(connection: Connection) -> Any:
    if not connection.in_transaction():
        connection.begin()  # or the driver would begin one that SQLAlchemy neither sets up nor commits
    return connection.connection.driver_connection


def _target(table: str, columns: Named) -> str:
    return "{} ({})".format(table, ", ".join(f'"{name}"' for name in columns))


def update_rows(connection: Connection, table: Table, rows: Mapping[Any, NamedTuple]) -> None:
    """New values, whose fields name the columns, by their row's primary key."""
    [key_column] = table.primary_key
    if rows:
        changes = [{"row_key": key} | row._asdict() for key, row in rows.items()]
        connection.execute(table.update().where(key_column == bindparam("row_key")), changes)


def read_columns(connection: Connection, query: Select[*tuple[Any, ...]], kind: type[Columns]) -> Columns:
    """Into a dataclass whose fields name the query's columns. A null among floats is NaN."""
    result = connection.execute(query)
    # By way of one NumPy array, which is several times faster than row by row.
    kinds = [(column.name, _NUMPY_KINDS.get(column.type.python_type, "O")) for column in query.selected_columns]
    rows = np.array(result.cursor.fetchall(), kinds)
    result.close()
    return kind(**{name: np.ascontiguousarray(rows[name]) for name, _ in kinds})


def read_of_hotels(connection: Connection, table: Table, hotel_ids: Sequence[int], kind: type[Columns]) -> Columns:
    query = select(table).where(table.c.hotel_id.in_(hotel_ids)).order_by(*table.primary_key)
    return read_columns(connection, query, kind)


def next_id(connection: Connection, table: Table) -> int:
    """There is one writer, so ids need no sequence."""
    return int(connection.scalar(select(func.coalesce(func.max(table.c.id), 0))) or 0) + 1
