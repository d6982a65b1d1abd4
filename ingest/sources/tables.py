"""Any supported file as tables: a header and rows. Nothing here knows what a review is."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile, islice

from ingest.sources import limits, records
from ingest.sources.delimited import parse_lines
from ingest.sources.encodings import encoding_of
from ingest.sources.headers import Header, KnownHeadings, find_header
from ingest.sources.inputs import Input, Scan
from ingest.sources.rows import Record, Rejection, Row
from recommender.domain.errors import UserError

HEADER_SEARCH_ROWS = 30
_DELIMITERS = {",": "CSV", ";": "CSV with semicolons", "\t": "TSV", "|": "CSV with bars"}

Rows = Iterator[Row | Rejection]


@dataclass(frozen=True)
class Table:
    name: str
    form: str
    digest: str
    header: list[str]
    rows: Callable[[], Rows]  # no closure, since another process may be sent it
    has_header: bool = True
    encoding: str | None = None
    damaged_characters: int = 0


def open_tables(source: Input, known: KnownHeadings, encoding: str | None = None) -> list[Table]:
    """One table, or one for each sheet of a workbook."""
    scan, head = source.scan(), source.head()
    if head.startswith(b"PK"):
        return _sheets(source, scan, known)
    if head.startswith(b"PAR1"):
        return [_from_records(source, scan, "Parquet", partial(records.parquet_records, source))]
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{source.name} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    encoding = encoding or encoding_of(scan.excerpt)
    if not encoding:
        raise UserError(f"{source.name} is not a CSV, TSV, xlsx, JSON or Parquet file.")
    with source.open_text(encoding) as text:
        opening = records.unfenced(text.read(4096))
    if not opening and scan.size < 4096:
        raise UserError(f"{source.name} is empty.")
    if opening[:1] == "{" or (opening[:1] == "[" and opening[1:].lstrip()[:1] in "{[]"):
        table = _from_records(source, scan, "JSON", records.json_reader(source, scan, encoding))
    else:
        table = _delimited(source, scan, encoding, known)
    damaged = source.damaged_characters(encoding) if scan.excerpt else 0
    return [replace(table, encoding=encoding, damaged_characters=damaged)]


def _delimited(source: Input, scan: Scan, encoding: str, known: KnownHeadings) -> Table:
    if scan.longest_line > limits.ROW_BYTES:
        raise UserError(
            f"{source.name} has a line longer than {limits.ROW_BYTES // limits.MB} MB, the limit for a row."
        )

    rows = partial(_delimited_rows, source, encoding)
    headers = {delimiter: find_header(_early_rows(rows(delimiter)), known) for delimiter in _DELIMITERS}

    def merit(delimiter: str) -> tuple[int, bool, int, int]:
        header = headers[delimiter]
        return header.known, header.is_given and header.fitting_rows > 1, header.fitting_rows, len(header.headings)

    best = max(headers, key=merit)
    return _below(headers[best], source.name, _DELIMITERS[best], scan.digest, partial(rows, best))


def _delimited_rows(source: Input, encoding: str, delimiter: str) -> Rows:
    with source.open_text(encoding) as text:
        yield from parse_lines(text, delimiter)


def _sheets(source: Input, scan: Scan, known: KnownHeadings) -> list[Table]:
    from openpyxl import load_workbook

    def table(title: str) -> Table:
        name = f"{source.name} [{title}]" if len(titles) > 1 else source.name
        early = _early_rows(_sheet_rows(source, title))
        width = max((len(row.cells) for row in early), default=0)  # a sheet's rows end at their last filled cell
        header = find_header([Row(row.line, _padded(row, width)) for row in early], known)
        return _below(header, name, "xlsx", f"{scan.digest}/{title}", partial(_sheet_rows, source, title))

    with source.open() as stream, records.explained(source, "an xlsx workbook"):
        titles = [sheet.title for sheet in load_workbook(stream, read_only=True).worksheets]
    return list(map(table, titles))


def _sheet_rows(source: Input, title: str) -> Rows:
    from openpyxl import load_workbook

    with source.open() as stream, records.explained(source, "an xlsx workbook"):
        sheet = load_workbook(stream, read_only=True, data_only=True)[title]
        sheet.reset_dimensions()  # some programs record them wrongly, which would cut the sheet short
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield Row(number, cells)


def _early_rows(rows: Rows) -> list[Row]:
    early = islice((row for row in rows if isinstance(row, Rejection) or _is_filled(row)), HEADER_SEARCH_ROWS)
    return [Row(row.line, row.cells[: limits.COLUMNS + 1]) for row in early if isinstance(row, Row)]


def _below(header: Header, name: str, form: str, digest: str, rows: Callable[[], Rows]) -> Table:
    if len(header.headings) > limits.COLUMNS:
        raise UserError(f"{name} has more than {limits.COLUMNS:,} columns, the limit.")
    body = partial(_body, rows, header, form)
    return Table(name=name, form=form, digest=digest, header=header.headings, rows=body, has_header=header.is_given)


def _body(rows: Callable[[], Rows], header: Header, form: str) -> Rows:
    headings, width = header.headings, len(header.headings)
    for row in dropwhile(lambda row: row.line <= header.last_line, rows()):
        if isinstance(row, Rejection):
            yield row
        elif not _is_filled(row) or row.cells == headings:  # joined files repeat their header
            continue
        elif len(row.cells) == width:
            yield row
        elif form != "xlsx" and any(cell.strip() for cell in row.cells[width:]):
            yield Rejection(row.line, f"it has {len(row.cells)} cells where the header has {width}")
        else:
            yield Row(row.line, _padded(row, width))


def _padded(row: Row, width: int) -> list[object]:
    return [*row.cells, *[None] * width][:width]


def _is_filled(row: Row) -> bool:
    """Markdown's fence around a pasted table is no row."""
    for cell in row.cells:
        if cell is not None and (text := str(cell).strip()):
            return len(row.cells) > 1 or not text.startswith(records.FENCE)
    return False


def _from_records(source: Input, scan: Scan, form: str, read: Callable[[], records.Records]) -> Table:
    names: dict[str, None] = {}
    for record in read():
        if isinstance(record, Record):
            names |= dict.fromkeys(record.fields)
        if len(names) > limits.COLUMNS:
            raise UserError(f"{source.name} has more than {limits.COLUMNS:,} different fields, the limit.")
    rows = partial(_record_rows, read, list(names))
    return Table(name=source.name, form=form, digest=scan.digest, header=list(names), rows=rows)


def _record_rows(read: Callable[[], records.Records], names: list[str]) -> Rows:
    for record in read():
        yield Row(record.line, list(map(record.fields.get, names))) if isinstance(record, Record) else record
