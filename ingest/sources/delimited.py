"""The lines of a CSV or TSV file as rows."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from ingest.sources import limits
from ingest.sources.rows import Rejection, Row

_DIGITS = re.compile(r"\d+")


def parse_lines(text: Iterable[str], delimiter: str) -> Iterator[Row | Rejection]:
    """A stray quotation mark costs its own row, not the rows that it would swallow."""
    csv.field_size_limit(limits.ROW_BYTES)
    unread, again = iter(text), deque[str]()
    taken: list[str] = []

    def lines() -> Iterator[str]:
        while line := again.popleft() if again else next(unread, ""):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=True):
                if len(taken) > 1 and _are_rows_themselves(taken, delimiter, len(cells)):
                    raise csv.Error
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            if delimiter == "\t":  # such files are often written without any quoting
                yield Row(number, taken[0].rstrip("\r\n").split("\t"))
            else:
                yield Rejection(number, "a quotation mark is unpaired")
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            number += 1


def _are_rows_themselves(lines: Sequence[str], delimiter: str, width: int) -> bool:
    """Whether two stray marks enclose whole rows: each line has all the cells, and in some column they are alike."""
    rows = [line.rstrip("\r\n").split(delimiter) for line in lines]
    if width < 2 or min(map(len, rows)) < width:
        return False
    shapes = [{_DIGITS.sub("0", row[number]).strip() for row in rows} for number in range(width)]
    return any(len(shape) == 1 and shape != {""} for shape in shapes)
