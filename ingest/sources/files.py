"""A table with all that was settled about it."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.sources.account import Account
from ingest.sources.layout import Layout
from ingest.sources.rows import Rejection, Row
from ingest.sources.tables import Table


@dataclass(frozen=True)
class JudgedFile:
    table: Table
    layout: Layout
    rows: int
    row_characters: int  # on average
    account: Account
    reading_digest: str  # it changes whenever the same bytes would be read in another way

    def unparsed_rows(self) -> Iterator[Row | Rejection]:
        totals_line = self.layout.totals_line
        return (row for row in self.table.rows() if row.line != totals_line) if totals_line else self.table.rows()
