"""Any supported file as tables: a header and rows. Nothing here knows what a review is."""

import csv
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from ingest.sources import limits, records
from ingest.sources.inputs import Input, Scan
from ingest.sources.rows import Record, Rejection, Row
from recommender.domain.errors import UserError

HEADER_SEARCH_ROWS = 30
_DELIMITERS = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars"}

Rows = Iterator[Row | Rejection]
HeaderScore = Callable[[list[str]], float]


@dataclass(frozen=True)
class Table:
    name: str
    form: str
    digest: str
    header: list[str]
    rows: Callable[[], Rows]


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

    def rows(delimiter: str) -> Rows:
        with source.open_text(scan.encoding or "utf-8") as text:
            yield from _parse_lines(text, delimiter)

    name = source.name
    choices = [
        _below_header(name, f"{form}, {scan.encoding}", scan.digest, partial(rows, delimiter), header_score)
        for delimiter, form in _DELIMITERS.items()
    ]
    return max(choices, key=lambda table: (header_score(table.header), len(table.header)))


def _parse_lines(text: Iterable[str], delimiter: str) -> Rows:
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


def _sheets(source: Input, scan: Scan, header_score: HeaderScore) -> list[Table]:
    from openpyxl import load_workbook

    def rows(title: str) -> Rows:
        with source.open() as stream, records.explained(source, "an xlsx workbook"):
            sheet = load_workbook(stream, read_only=True, data_only=True)[title]
            sheet.reset_dimensions()  # some programs record them wrongly, which would cut the sheet short
            for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                yield Row(number, cells)

    with source.open() as stream, records.explained(source, "an xlsx workbook"):
        titles = [sheet.title for sheet in load_workbook(stream, read_only=True).worksheets]
    names = [f"{source.name} [{title}]" if len(titles) > 1 else source.name for title in titles]
    return [
        _below_header(name, "xlsx", f"{scan.digest}/{title}", partial(rows, title), header_score)
        for name, title in zip(names, titles, strict=True)
    ]


def _below_header(name: str, form: str, digest: str, rows: Callable[[], Rows], score: HeaderScore) -> Table:
    early = [row for row in islice(filter(_is_filled, rows()), HEADER_SEARCH_ROWS) if isinstance(row, Row)]
    header_row = max(early, key=lambda row: score(_headings(row)), default=Row(0, ()))
    header = _headings(header_row)
    width = len(header)
    if width > limits.COLUMNS:
        raise UserError(f"{name} has more than {limits.COLUMNS:,} columns, the limit.")

    def body() -> Rows:
        for row in filter(_is_filled, rows()):
            if row.line <= header_row.line:
                continue
            if isinstance(row, Rejection):
                yield row
            elif len(row.cells) == width:
                if row.cells != header_row.cells:  # joined files repeat their header
                    yield row
            elif form != "xlsx" and any(cell.strip() for cell in row.cells[width:]):
                yield Rejection(row.line, f"it has {len(row.cells)} cells where the header has {width}")
            else:
                yield Row(row.line, [*row.cells, *[None] * width][:width])

    return Table(name=name, form=form, digest=digest, header=header, rows=body)


def _headings(row: Row) -> list[str]:
    return [str(cell or "").strip() for cell in row.cells[: limits.COLUMNS + 1]]


def _is_filled(row: Row | Rejection) -> bool:
    return isinstance(row, Rejection) or any(str(cell).strip() for cell in row.cells if cell is not None)


def _from_records(source: Input, scan: Scan, form: str, read: Callable[[], records.Records]) -> Table:
    names: dict[str, None] = {}
    for record in read():
        if isinstance(record, Record):
            names |= dict.fromkeys(record.fields)
        if len(names) > limits.COLUMNS:
            raise UserError(f"{source.name} has more than {limits.COLUMNS:,} different fields, the limit.")

    def rows() -> Rows:
        for record in read():
            yield Row(record.line, list(map(record.fields.get, names))) if isinstance(record, Record) else record

    return Table(name=source.name, form=form, digest=scan.digest, header=list(names), rows=rows)
