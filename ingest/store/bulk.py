"""Moving many rows at once. Values go to columns by name; plain tuples exist only here, at the driver."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from sqlalchemy import Connection, Select, Table, Text, bindparam, func, select

from ingest.columnar import plain_columns
from ingest.workers.pool import batched

if TYPE_CHECKING:
    import pandas as pd
    from _typeshed import DataclassInstance

VALUES_A_STATEMENT = 900  # SQLite takes opinions a third faster with many rows to a statement


def insert_rows(connection: Connection, table: Table, rows: Iterable[NamedTuple]) -> None:
    """Rows of one type, whose fields name the columns. Values are plain, with dates as ISO text."""
    remaining = iter(rows)
    if (first := next(remaining, None)) is not None:
        _insert(connection, table, first._fields, chain([first], remaining))


def insert_columns(connection: Connection, table: Table, columns: "DataclassInstance") -> None:
    """A dataclass of equally long lists or NumPy arrays, whose fields name the columns. An array's NaN is null."""
    plain = plain_columns(columns)
    _insert(connection, table, list(plain), zip(*plain.values(), strict=True))


def _insert(connection: Connection, table: Table, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    listed = ", ".join(f'"{name}"' for name in names)
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        row_marks = f"({', '.join('?' * len(names))})"
        for batch in batched(rows, VALUES_A_STATEMENT // len(names)):
            marks = ", ".join([row_marks] * len(batch))
            driver.execute(f"INSERT INTO {table.name} ({listed}) VALUES {marks}", list(chain.from_iterable(batch)))
        return
    with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({listed}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def update_rows(connection: Connection, table: Table, rows: Mapping[Any, NamedTuple]) -> None:
    """New values, whose fields name the columns, by their row's primary key."""
    [key_column] = table.primary_key
    if rows:
        changes = [{"row_key": key} | row._asdict() for key, row in rows.items()]
        connection.execute(table.update().where(key_column == bindparam("row_key")), changes)


def read_frame(connection: Connection, query: Select[*tuple[Any, ...]]) -> "pd.DataFrame":
    import pandas as pd

    result = connection.execute(query)
    # By way of one NumPy array, which is several times faster than row by row.
    kinds = [(column.name, "O" if isinstance(column.type, Text) else "f8") for column in query.selected_columns]
    rows = np.array(result.cursor.fetchall(), kinds)
    result.close()
    return pd.DataFrame({name: pd.Categorical(rows[name]) if kind == "O" else rows[name] for name, kind in kinds})


def next_id(connection: Connection, table: Table) -> int:
    """There is one writer, so ids need no sequence."""
    return int(connection.scalar(select(func.coalesce(func.max(table.c.id), 0))) or 0) + 1
