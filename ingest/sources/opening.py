"""From paths to files of reviews and of hotels. Each is checked to its end before anything is stored."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from ingest.progress import Progress
from ingest.sources.account import Account
from ingest.sources.inner_fields import with_inner_fields
from ingest.sources.inputs import find_inputs
from ingest.sources.judging.accounts import account_of
from ingest.sources.judging.headings import known_headings
from ingest.sources.judging.judges import Content, judge_content, judge_listing, judge_reviews
from ingest.sources.judging.sheet import Sheet
from ingest.sources.layout import Layout
from ingest.sources.listings import ListingFile
from ingest.sources.options import ReadOptions
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.sources.tables import Table, open_tables
from recommender.domain.errors import UserError
from recommender.domain.text import fold

READING_VERSION = 1  # raise it when the same file and options would give other reviews

IsKnown = Callable[[str, str], bool]  # by a table's digest and that of its reading
File = TypeVar("File", ReviewFile, ListingFile)


@dataclass(frozen=True)
class OpenedFiles:
    reviews: list[ReviewFile] = field(default_factory=list)
    listings: list[ListingFile] = field(default_factory=list)
    known: list[Table] = field(default_factory=list)  # ingested before with the same options, and so not judged

    @property
    def all(self) -> list[ReviewFile | ListingFile]:
        return [*self.reviews, *self.listings]

    @property
    def review_rows(self) -> int:
        return sum(file.rows for file in self.reviews)

    @property
    def accounts(self) -> list[Account]:
        return [file.account for file in self.all]


def open_files(
    paths: Iterable[Path], options: ReadOptions, progress: Progress, is_known: IsKnown = lambda file, reading: False
) -> OpenedFiles:
    """Listings are settled first, since they may name the reviews' hotels."""
    inputs, found, known = find_inputs(paths), list[tuple[Sheet, Content]](), list[Table]()
    with progress.stage("Checking files", len(inputs)) as advance:
        for source in inputs:
            tables = open_tables(source, partial(_known_headings, options), options.encoding)
            if all(is_known(table.digest, _reading_digest(options)) for table in tables):
                known += tables
            else:
                found += _sheets(tables, options)
            advance(1)
        hotels = [sheet for sheet, content in found if content is Content.HOTELS]
        reviews = [sheet for sheet, content in found if content is Content.REVIEWS]
        for sheet in reviews or hotels:  # a column that the user named need not be in a listing beside the reviews
            _check_named_columns(sheet)
        listings = [_checked(ListingFile, sheet, judge_listing(sheet)) for sheet in hotels]
        listed = [file.known_hotels() for file in listings if reviews and "hotel_id" in file.layout.columns]
        files = [_checked(ReviewFile, sheet, judge_reviews(sheet, listed)) for sheet in reviews]
    return OpenedFiles(files, listings, known)


def _known_headings(options: ReadOptions, header: list[str]) -> int:
    named = [name for name in options.columns.values() if fold(name) in map(fold, filter(None, header))]
    return known_headings(header) + 2 * len(named)


def _reading_digest(options: ReadOptions, *others: object) -> str:
    return hashlib.sha256(ascii([READING_VERSION, options, *others]).encode()).hexdigest()


def _sheets(tables: list[Table], options: ReadOptions) -> list[tuple[Sheet, Content]]:
    """A workbook may have sheets of notes beside the others."""
    sheets = [Sheet(with_inner_fields(table), options) for table in tables]
    judged = [(sheet, judge_content(sheet)) for sheet in sheets if sheet.sample.rows]
    usable: list[tuple[Sheet, Content]] = [
        (sheet, content) for sheet, content in judged if content is not Content.NEITHER
    ]
    if not usable:
        raise _unusable(max(sheets, key=lambda sheet: sheet.sample.total))
    return [(sheet, content) for sheet, content in usable if _is_no_note(sheet)] or usable


def _is_no_note(sheet: Sheet) -> bool:
    """A page of remarks is prose too, but has no other column."""
    return sheet.table.has_header and any(column.is_plain or len(sheet.columns) > 2 for column in sheet.jobs.values())


def _unusable(sheet: Sheet) -> UserError:
    name = sheet.table.name
    _check_named_columns(sheet)
    if not sheet.sample.total:
        return UserError(f"{name} has a header but no reviews.")
    if not sheet.sample.rows and sheet.sample.first_rejection:
        return _no_row(name, sheet.sample.first_rejection)
    return UserError(
        f"{name} does not look like reviews: no column holds their text. {sheet.listed} "
        "If one of them does, name it with --column text=NAME."
    )


def _check_named_columns(sheet: Sheet) -> None:
    if sheet.missing:
        raise UserError(f"{sheet.table.name} has no column '{sheet.missing[0]}'. {sheet.listed}")


def _checked(kind: type[File], sheet: Sheet, layout: Layout) -> File:
    # A file that may be joined to another is never skipped unread, since that one may have come or changed.
    may_join = "hotel_id" in layout.columns and (kind is ListingFile or "hotel" not in layout.columns)
    joined = [layout.known_hotels and layout.known_hotels.digest] if may_join or layout.known_hotels else []
    sample, reading = sheet.sample, _reading_digest(sheet.options, *joined)
    file = kind(sheet.table, layout, sample.total, sample.row_characters, account_of(sheet), reading)
    if rejection := file.why_no_row():
        raise _no_row(sheet.table.name, rejection)
    return file


def _no_row(table: str, first: Rejection) -> UserError:
    return UserError(f"No row of {table} could be read. At line {first.line}, {first.reason}.")
