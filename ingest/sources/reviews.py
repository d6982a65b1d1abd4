"""A table read as reviews. Opening one surveys the whole file, so that a doubt is raised before anything is stored."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ingest.progress import Progress
from ingest.sources.columns import check_columns, column_key, has_text, match_columns, no_hotel_column
from ingest.sources.dates import Order, settle_order
from ingest.sources.fields import Review
from ingest.sources.inputs import find_inputs
from ingest.sources.parsing import Layout, ReviewParser
from ingest.sources.rows import Rejection
from ingest.sources.survey import Survey, survey_table
from ingest.sources.tables import Table, open_tables
from ingest.sources.values import settle_scale
from recommender.domain.errors import UserError


@dataclass(frozen=True)
class ReadOptions:
    """What the user said about the files."""

    columns: Mapping[str, str] = field(default_factory=dict)
    hotel: str | None = None
    city: str | None = None
    date_order: Order | None = None
    scale: int | None = None


@dataclass(frozen=True)
class ReviewFile:
    table: Table
    layout: Layout
    rows: int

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
