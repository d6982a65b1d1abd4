"""Moving many rows at once. Values go to columns by name; plain tuples exist only here, at the driver."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
VALUES_A_STATEMENT = 900  # SQLite takes opinions a third faster with many rows to a statement


def insert_rows(connection: Connection, table: Table, rows: Iterable[NamedTuple]) -> None:
    """Rows of one type, whose fields name the columns. Values are plain, with dates as ISO text."""
    for batch in batched(rows, _ROWS_AT_ONCE):
        insert_named(connection, table, dict(zip(batch[0]._fields, zip(*batch, strict=True), strict=True)))


def insert_named(connection: Connection, table: Table, columns: Mapping[str, Sequence[Any]]) -> None:
    _insert(connection, table.name, columns)


def insert_columns(connection: Connection, table: Table, columns: "DataclassInstance") -> None:
    """A dataclass of equally long lists or NumPy arrays, whose fields name the columns. An array's NaN is null."""
    _insert(connection, table.name, plain_columns(columns, bool_as=int))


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
        _insert(connection, table.name, plain, on_conflict)
        return
    arriving = f"arriving_{table.name}"  # COPY cannot merge
    connection.exec_driver_sql(f"CREATE TEMPORARY TABLE IF NOT EXISTS {arriving} (LIKE {table.name}) ON COMMIT DROP")
    _insert(connection, arriving, plain)
    connection.exec_driver_sql(f"INSERT INTO {table.name} SELECT * FROM {arriving} {on_conflict}; TRUNCATE {arriving}")


def _insert(connection: Connection, table: str, columns: Mapping[str, Sequence[Any]], on_conflict: str = "") -> None:
    if not any(columns.values()):
        return
    if not connection.in_transaction():
        connection.begin()  # or the driver would begin one that SQLAlchemy neither sets up nor commits
    driver: Any = connection.connection.driver_connection
    target = "{} ({})".format(table, ", ".join(f'"{name}"' for name in columns))
    if connection.dialect.name == "sqlite":
        for marks, values in _statements(list(columns.values())):
            driver.execute(f"INSERT INTO {target} VALUES {marks} {on_conflict}", values)
        return
    with driver.cursor() as cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in zip(*columns.values(), strict=True):
            copy.write_row(row)


def _statements(columns: list[Sequence[Any]]) -> Iterator[tuple[str, list[Any]]]:
    """Placeholders and values for SQLite. Its driver is slow to bind a null, so an empty column is spelt out."""
    is_filled = [any(value is not None for value in column) for column in columns]
    row_marks = f"({', '.join('?' if is_bound else 'NULL' for is_bound in is_filled)})"
    filled = list(compress(columns, is_filled))
    values: list[Any] = [None] * (len(filled) * len(columns[0]))
    for place, column in enumerate(filled):
        values[place :: len(filled)] = column
    rows = VALUES_A_STATEMENT // len(columns)
    for first in range(0, len(columns[0]), rows):
        last = min(first + rows, len(columns[0]))
        yield ", ".join([row_marks] * (last - first)), values[first * len(filled) : last * len(filled)]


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
