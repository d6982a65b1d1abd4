"""A cell that holds a JSON object, or Python's spelling of one, gives a column for each of its fields."""

import ast
import json
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ingest.sources import limits
from ingest.sources.records import flatten
from ingest.sources.rows import Row
from ingest.sources.tables import Rows, Table

ROWS_SEARCHED = 200
LONGEST_OBJECT = 20_000


def with_inner_fields(table: Table) -> Table:
    inner: dict[int, dict[str, None]] = {}
    for row in islice(table.rows(), ROWS_SEARCHED):
        for number, cell in enumerate(row.cells if isinstance(row, Row) else ()):
            if fields := _fields(cell):
                inner.setdefault(number, {}).update(dict.fromkeys(fields))
    added = [f"{table.header[number]}.{name}" for number, names in inner.items() for name in names]
    if not added or len(table.header) + len(added) > limits.COLUMNS:
        return table
    return replace(table, header=table.header + added, rows=partial(_widened_rows, table, inner))


def _widened_rows(table: Table, inner: dict[int, dict[str, None]]) -> Rows:
    for row in table.rows():
        if isinstance(row, Row):
            cells = list(row.cells)
            for number, names in inner.items():
                cells += map(_fields(cells[number]).get, names)
            row = Row(row.line, cells)
        yield row


def _fields(cell: object) -> dict[str, Any]:
    if not (isinstance(cell, str) and cell.startswith("{") and len(cell) <= LONGEST_OBJECT):
        return {}
    try:
        value = json.loads(cell) if cell.startswith('{"') else ast.literal_eval(cell)
        return flatten(value, "", 0) if isinstance(value, dict) else {}
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return {}
