"""What one line or record of any file becomes. `line` is its line number, or its record's number."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Row(NamedTuple):
    line: int
    cells: Sequence[Any]


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]


class Rejection(NamedTuple):
    line: int
    reason: str
