"""A table of hotels that has no reviews."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.sources.account import Account
from ingest.sources.fields import ListedHotel
from ingest.sources.rows import Rejection
from ingest.sources.tables import Table


@dataclass(frozen=True)
class ListingFile:
    table: Table
    rows: int
    account: Account
    reading_digest: str

    def __iter__(self) -> Iterator[ListedHotel | Rejection]:
        yield from ()
