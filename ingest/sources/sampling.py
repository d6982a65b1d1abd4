"""One pass over a table that counts its rows, and keeps a bounded sample from all through it."""

import re
from dataclasses import dataclass
from itertools import islice

from ingest.sources.rows import Rejection, Row
from ingest.sources.tables import Table
from ingest.sources.values import plain, word_count

MOST_ROWS = 2_000
MOST_CELLS = 100_000
RUN = 8  # neighbours stay together, since they show what varies within one hotel

_SUMS_UP = re.compile(r"\s*(grand |sub)?(totals?|sum|average|mean)( score| rating)?:?\s*", re.I)


@dataclass(frozen=True)
class Sample:
    rows: list[Row]
    total: int  # the table's rows, with those that are rejected
    is_whole: bool
    totals_line: int | None  # of a last row that sums up the others, which is not counted
    first_rejection: Rejection | None

    @property
    def row_characters(self) -> int:
        """Of an average row, with the cells that nothing reads."""
        return sum(len(plain(cell)) for row in self.rows for cell in row.cells) // max(len(self.rows), 1)


def sample_of(table: Table) -> Sample:
    most_runs = max(min(MOST_ROWS, MOST_CELLS // max(len(table.header), 1)) // RUN, 2)
    unread, step, total = table.rows(), 1, 0
    runs: list[list[Row | Rejection]] = []
    last: Row | Rejection | None = None
    while run := list(islice(unread, RUN)):
        if total // RUN % step == 0:
            runs.append(run)
        if len(runs) > most_runs:
            runs, step = runs[::2], step * 2
        total, last = total + len(run), run[-1]
    totals_line = last.line if total > 1 and isinstance(last, Row) and _is_totals(last) else None
    kept = [row for run in runs for row in run if row.line != totals_line]
    return Sample(
        rows=[row for row in kept if isinstance(row, Row)],
        total=total - (totals_line is not None),
        is_whole=step == 1,
        totals_line=totals_line,
        first_rejection=next((row for row in kept if isinstance(row, Rejection)), None),
    )


def sums_up(row: Row) -> bool:
    return any(_SUMS_UP.fullmatch(plain(cell)) for cell in row.cells)


def _is_totals(row: Row) -> bool:
    """Its first cell says so, and the others are only figures. A guest may well call a stay "Average"."""
    first, *others = [text for cell in row.cells if (text := plain(cell).strip())] or [""]
    is_figures = not any(letter.isalpha() for text in others for letter in text)
    return bool(_SUMS_UP.fullmatch(first)) and is_figures and all(word_count(text) <= 2 for text in others)
