"""A table read as reviews. Opening one surveys the whole file, so that a doubt is raised before anything is stored."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ingest.progress import Progress
from ingest.sources.account import Account
from ingest.sources.columns import check_columns, column_key, has_text, match_columns, no_hotel_column
from ingest.sources.dates import settle_order
from ingest.sources.fields import Review
from ingest.sources.inputs import find_inputs
from ingest.sources.options import ReadOptions
from ingest.sources.parsing import Layout, ReviewParser
from ingest.sources.rows import Rejection
from ingest.sources.survey import Survey, survey_table
from ingest.sources.tables import Table, open_tables
from ingest.sources.values import settle_scale
from recommender.domain.errors import UserError

__all__ = ["ReadOptions", "ReviewFile", "open_review_files"]


@dataclass(frozen=True)
class ReviewFile:
    table: Table
    layout: Layout
    rows: int

    @property
    def reading_digest(self) -> str:
        """It changes whenever the same bytes would give other reviews."""
        return hashlib.sha256(repr(self.layout).encode()).hexdigest()

    @property
    def account(self) -> Account:
        columns = {field: self.table.header[number] for field, number in self.layout.columns.items()}
        return Account(
            file=self.table.name, form=self.table.form, columns=columns, unread_columns=[], notes=[], doubts=[]
        )

    def __iter__(self) -> Iterator[Review | Rejection]:
        parser = ReviewParser(self.layout)
        for row in self.table.rows():
            yield row if isinstance(row, Rejection) else parser.parse(row)


def open_review_files(paths: Iterable[Path], options: ReadOptions, progress: Progress) -> list[ReviewFile]:
    def recognised(header: list[str]) -> int:
        return len(match_columns(header, options.columns))

    opened = []
    inputs = find_inputs(paths)
    with progress.stage("Checking files", len(inputs)) as advance:
        for source in inputs:
            tables = open_tables(source, recognised)
            # A workbook may have sheets of notes beside its reviews.
            with_text = [table for table in tables if has_text(match_columns(table.header, options.columns))]
            opened += [_open(table, options) for table in with_text or tables[:1]]
            advance(1)
    return opened


def _open(table: Table, options: ReadOptions) -> ReviewFile:
    columns = check_columns(table.name, table.header, options.columns, bool(options.hotel))
    survey = survey_table(table, columns)
    if not survey.rows:
        raise UserError(f"{table.name} has a header but no reviews.")
    file = ReviewFile(table, _settle_layout(table, columns, survey, options), survey.rows)
    if not any(isinstance(row, Review) for row in file):
        first = next(row for row in file if isinstance(row, Rejection))
        raise UserError(f"No row of {table.name} could be read. At line {first.line}, {first.reason}.")
    return file


def _settle_layout(table: Table, columns: dict[str, int], survey: Survey, options: ReadOptions) -> Layout:
    def heading(field: str) -> str:
        return table.header[columns[field]] if field in columns else ""

    is_bare_name = column_key(heading("hotel")) == "name" and "hotel" not in options.columns
    if is_bare_name and not survey.names_are_hotels("guest" in columns, bool(options.hotel)):
        if not options.hotel:
            raise no_hotel_column(table.name, "Its 'name' column may hold the reviewers' names.")
        columns.setdefault("guest", columns.pop("hotel"))
    is_kaggle_layout = column_key(heading("liked")) == "positivereview"
    return Layout(
        columns=columns,
        date_order=options.date_order or settle_order(table.name, survey.dates, is_kaggle_layout),
        scale=options.scale or settle_scale(table.name, heading("score"), survey.scores, "liked" in columns),
        default_hotel=options.hotel,
        default_city=options.city,
    )
