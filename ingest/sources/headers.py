"""Which of a table's first rows is its header, if any is."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ingest.sources.rows import Row
from ingest.sources.values import plain

KnownHeadings = Callable[[list[str]], int]  # how many of them

_VALUE = re.compile(r"[\W\d_]*\d[\W\d_T]*Z?|https?://.*|(?:\S+ ){3}.*[.!]|.{4,}[。！]", re.S)
_FIGURE = re.compile(r"[\d.,/ :-]+")
_UNIT_WORD = re.compile(r"\D{1,12}")
_UNIT = re.compile(r"[(\[].*[)\]]|:?-{3,}:?|\{\"ImportId\".*")


@dataclass(frozen=True)
class Header:
    headings: list[str]
    last_line: int  # the rows start after it
    is_given: bool  # or else the columns are only numbered
    known: int
    fitting_rows: int  # the early ones that are as wide as it is


def find_header(early: Sequence[Row], known: KnownHeadings) -> Header:
    """The row with most known headings, or else the first as wide as the table, unless that holds values."""
    if not early:
        return Header([], 0, True, 0, 0)
    widths = Counter(len(row.cells) for row in early)
    width = max(widths, key=lambda width: (widths[width] * min(width, 2), width))
    fullest = max(_filled(row) for row in early if len(row.cells) == width)
    row = max(early, key=lambda row: known(_texts(row)))
    if known(_texts(row)) < min(2, width):
        row = next(row for row in early if len(row.cells) == width and _filled(row) > fullest / 2)
    headings, below = _texts(row), [other for other in early if other.line > row.line]
    fitting = widths[len(headings)] if len(headings) > 1 else 0
    if known(headings) < min(2, width) and _holds_values(headings, below):
        return Header([f"column {number + 1}" for number in range(width)], row.line - 1, False, 0, fitting)
    has_units = bool(below) and _is_units(below)
    return Header(headings, below[0].line if has_units else row.line, True, known(headings), fitting)


def _holds_values(cells: list[str], below: Sequence[Row]) -> bool:
    others = [texts for row in below if (texts := _texts(row)) != cells]
    comes_again = any(cell and cell == other for texts in others for cell, other in zip(cells, texts, strict=False))
    return comes_again or any(_VALUE.fullmatch(cell[:300]) for cell in cells)


def _is_units(below: Sequence[Row]) -> bool:
    """Whether the first row has only brackets, or only short words where the next has figures."""
    first, second = _texts(below[0]), _texts(below[-1] if len(below) == 1 else below[1])
    pairs = [(cell, other) for cell, other in zip(first, second, strict=False) if cell]
    return bool(pairs) and all(
        _UNIT.fullmatch(cell) or (_UNIT_WORD.fullmatch(cell) and _FIGURE.fullmatch(other)) for cell, other in pairs
    )


def _filled(row: Row) -> int:
    return sum(map(bool, _texts(row)))


def _texts(row: Row) -> list[str]:
    return [plain(cell).strip() for cell in row.cells]
