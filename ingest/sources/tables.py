"""Any supported file as tables: a header and rows. Nothing here knows what a review is."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from ingest.sources import limits, records
from ingest.sources.inputs import Input, Scan
from recommender.domain.errors import UserError

HEADER_SEARCH_ROWS = 30
_DELIMITERS = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars"}

Cells = Sequence[Any]
Row = tuple[int, Cells | str]  # its line or record number, and its cells or why it has none
HeaderScore = Callable[[list[str]], float]


@dataclass(frozen=True)
class Table:
    name: str
    form: str
    digest: str
    header: list[str]
    rows: Callable[[], Iterator[Row]]


def open_tables(source: Input, header_score: HeaderScore) -> list[Table]:
    """One table, or one for each sheet of a workbook. The header is the early row that `header_score` likes best."""
    scan, head = source.scan(), source.head()
    if head.startswith(b"PK"):
        return _sheets(source, scan, header_score)
    if head.startswith(b"PAR1"):
        return [_from_records(source, scan, "Parquet", partial(records.parquet_records, source))]
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{source.name} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    if not scan.encoding:
        raise UserError(f"{source.name} is not a CSV, TSV, xlsx, JSON or Parquet file.")
    with source.open_text(scan.encoding) as text:
        opening = text.read(4096).lstrip()
    if not opening and scan.size < 4096:
        raise UserError(f"{source.name} is empty.")
    if opening[:1] == "{" or (opening[:1] == "[" and opening[1:].lstrip()[:1] in "{[]"):
        return [_from_records(source, scan, "JSON", records.json_reader(source, scan))]
    return [_delimited(source, scan, header_score)]


def _delimited(source: Input, scan: Scan, header_score: HeaderScore) -> Table:
    if scan.longest_line > limits.ROW_BYTES:
        raise UserError(
            f"{source.name} has a line longer than {limits.ROW_BYTES // limits.MB} MB, the limit for a row."
        )

    def rows(delimiter: str) -> Iterator[Row]:
        with source.open_text(scan.encoding or "utf-8") as text:
            yield from _parse_lines(text, delimiter)

    name = source.name
    choices = [
        _below_header(name, f"{form}, {scan.encoding}", scan.digest, partial(rows, delimiter), header_score)
        for delimiter, form in _DELIMITERS.items()
    ]
    return max(choices, key=lambda table: (header_score(table.header), len(table.header)))


def _parse_lines(text: Iterable[str], delimiter: str) -> Iterator[Row]:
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
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Tab-separated files are often written without any quoting.
            yield number, taken[0].rstrip("\r\n").split("\t") if delimiter == "\t" else "a quotation mark is unpaired"
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            number += 1


def _sheets(source: Input, scan: Scan, header_score: HeaderScore) -> list[Table]:
    from openpyxl import load_workbook

    def rows(title: str) -> Iterator[Row]:
        with source.open() as stream, records.explained(source, "an xlsx workbook"):
            sheet = load_workbook(stream, read_only=True, data_only=True)[title]
            sheet.reset_dimensions()  # some programs record them wrongly, which would cut the sheet short
            yield from enumerate(sheet.iter_rows(values_only=True), 1)

    with source.open() as stream, records.explained(source, "an xlsx workbook"):
        titles = [sheet.title for sheet in load_workbook(stream, read_only=True).worksheets]
    names = [f"{source.name} [{title}]" if len(titles) > 1 else source.name for title in titles]
    return [
        _below_header(name, "xlsx", f"{scan.digest}/{title}", partial(rows, title), header_score)
        for name, title in zip(names, titles, strict=True)
    ]


def _below_header(name: str, form: str, digest: str, rows: Callable[[], Iterator[Row]], score: HeaderScore) -> Table:
    def filled() -> Iterator[Row]:
        return (row for row in rows() if _is_filled(row[1]))

    early = [
        (number, [str(cell or "").strip() for cell in cells[: limits.COLUMNS + 1]], cells)
        for number, cells in islice(filled(), HEADER_SEARCH_ROWS)
        if not isinstance(cells, str)
    ]
    start, header, written = max(early, key=lambda row: score(row[1]), default=(0, [], ()))
    if len(header) > limits.COLUMNS:
        raise UserError(f"{name} has more than {limits.COLUMNS:,} columns, the limit.")

    def body() -> Iterator[Row]:
        for number, cells in filled():
            if number <= start or cells == written:  # joined files repeat their header
                continue
            if isinstance(cells, str) or len(cells) == len(header):
                yield number, cells
            elif form != "xlsx" and any(cell.strip() for cell in cells[len(header) :]):
                yield number, f"it has {len(cells)} cells where the header has {len(header)}"
            else:
                yield number, [*cells, *[None] * len(header)][: len(header)]

    return Table(name, form, digest, header, body)


def _is_filled(cells: Cells | str) -> bool:
    return any(str(cell).strip() for cell in cells if cell is not None)


def _from_records(source: Input, scan: Scan, form: str, read: Callable[[], Iterator[records.Record]]) -> Table:
    names: dict[str, None] = {}
    for _, record in read():
        if not isinstance(record, str):
            names |= dict.fromkeys(record)
        if len(names) > limits.COLUMNS:
            raise UserError(f"{source.name} has more than {limits.COLUMNS:,} different fields, the limit.")

    def rows() -> Iterator[Row]:
        for number, record in read():
            yield number, record if isinstance(record, str) else list(map(record.get, names))

    return Table(source.name, form, scan.digest, list(names), rows)
