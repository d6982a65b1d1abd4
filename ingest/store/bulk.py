"""Moving many rows at once."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from sqlalchemy import Connection, Select, Table, Text, func, select

if TYPE_CHECKING:
    import pandas as pd


def insert_rows(
    connection: Connection, table: Table, rows: Iterable[Sequence[Any]], columns: Sequence[str] = ()
) -> None:
    """Rows of plain values, with dates as ISO text, in the order of `columns` or else the table's."""
    names = ", ".join(f'"{name}"' for name in columns or table.c.keys())
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(columns or table.c))
        driver.executemany(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", rows)
        return
    with driver.cursor() as cursor, cursor.copy(f"COPY {table.name} ({names}) FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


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
