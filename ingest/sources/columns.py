"""Finding a column by its name, and picking a row's cells."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ingest.sources.rows import Row
from ingest.sources.values import plain
from recommender.domain.errors import UserError
from recommender.domain.text import fold

Cells = TypeVar("Cells", bound=NamedTuple)

COLUMNS_SHOWN = 40
LONGEST_SHOWN = 100


class NoHotelColumnError(UserError):
    pass


def cell_picker(columns: Mapping[str, int], kind: type[Cells]) -> Callable[[Row], Cells]:
    """A function that fills each field of `kind` with the text of the row's cell for it."""
    added_blank = -1
    pick = itemgetter(*(columns.get(field, added_blank) for field in kind._fields))

    def picked(row: Row) -> Cells:
        return kind._make(map(plain, pick([*row.cells, ""])))

    return picked


def column_texts(rows: Sequence[Row], number: int | None) -> list[str]:
    """They are empty where the file has no such column."""
    if number is None:
        return [""] * len(rows)
    cells = [row.cells[number] for row in rows]
    return cells if set(map(type, cells)) == {str} else list(map(plain, cells))


def column_name(header: Sequence[str], number: int) -> str:
    """What messages call a column. `find_column` accepts it."""
    heading = " ".join(header[number].split())
    is_usable = 0 < len(heading) <= LONGEST_SHOWN and heading.isprintable() and header.index(header[number]) == number
    return heading if is_usable else f"column {number + 1}"


def find_column(header: Sequence[str], name: str) -> int | None:
    """By its heading, in any case and spacing, or by its number from 1."""
    if name in header:
        return header.index(name) if name else None
    numbered = [f"column {number + 1}" for number in range(len(header))]
    for names in (list(map(fold, header)), numbered):
        for wanted in filter(None, (fold(name), f"column {name}")):
            if wanted in names:
                return names.index(wanted)
    return None


def listed_columns(header: Sequence[str], numbers: Sequence[int]) -> str:
    shown = ", ".join(f"'{column_name(header, number)}'" for number in numbers[:COLUMNS_SHOWN]) or "none"
    return shown if len(numbers) <= COLUMNS_SHOWN else f"{shown} and {len(numbers) - COLUMNS_SHOWN:,} more"
