"""Which files held which reviews, so that a file can be skipped, read anew or taken out again."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ingest.sources.listings import ListingFile
from ingest.sources.opening import IsKnown
from ingest.sources.reviews import ReviewFile
from ingest.sources.tables import Table
from ingest.store.bulk import insert_named, next_id, replace_columns
from recommender.domain.errors import NoDataError, UserError
from recommender.storage import migrating
from recommender.storage.among import is_among
from recommender.storage.database import Database
from recommender.storage.tables import review_sources, sources


@dataclass(frozen=True)
class Source:
    id: int
    is_new: bool
    reading: str | None = None  # the digest of how it was last read
    rows: int = 0
    rejected: int = 0


@dataclass(frozen=True)
class _Links:
    review_id: list[int]
    source_id: list[int]
    differences: list[None]


def known_files(database: Database) -> IsKnown:
    """For before a run, so it writes nothing. A database that is missing or must be upgraded knows none."""
    known = set()
    with suppress(NoDataError), database.reading() as connection:
        if migrating.revision(connection, str(database)) == migrating.latest_revision():
            known = {(row.digest, row.reading) for row in connection.execute(select(sources).where(~sources.c.removed))}
    return lambda digest, reading: (digest, reading) in known


def known_source(connection: Connection, table: Table) -> Source:
    if source := _source(connection, table):
        return source
    raise UserError(f"{table.name} was removed from the database a moment ago. Run this again.")


def register_source(connection: Connection, file: ReviewFile | ListingFile, run_id: int) -> Source:
    """The same bytes are the same source, whatever the file is called."""
    if known := _source(connection, file.table):
        return known
    source_id = next_id(connection, sources)
    named = {"id": source_id, "name": file.table.name, "digest": file.table.digest}
    connection.execute(sources.insert().values(**named, run_id=run_id, rows=file.rows, removed=False))
    return Source(source_id, is_new=True)


def _source(connection: Connection, table: Table) -> Source | None:
    row = connection.execute(select(sources).where(sources.c.digest == table.digest, ~sources.c.removed)).first()
    return Source(row.id, is_new=False, reading=row.reading, rows=row.rows, rejected=row.rejected) if row else None


def record_reading(connection: Connection, source: Source, file: ReviewFile | ListingFile, rejected: int) -> None:
    values = {"reading": file.reading_digest, "rows": file.rows, "rejected": rejected}
    connection.execute(sources.update().where(sources.c.id == source.id).values(values))


def forget_how_files_were_read(connection: Connection) -> None:
    """After a change to the hotels, since a row that was rejected or removed might then go in."""
    connection.execute(sources.update().values(reading=None))


def reviews_of_source(connection: Connection, source_id: int, among: Collection[int] | None = None) -> set[int]:
    query = select(review_sources.c.review_id).where(review_sources.c.source_id == source_id)
    return set(connection.scalars(query if among is None else query.where(is_among(review_sources.c.review_id, among))))


def link_new_reviews(connection: Connection, source_id: int, review_ids: list[int]) -> None:
    insert_named(connection, review_sources, {"review_id": review_ids, "source_id": [source_id] * len(review_ids)})


def link_exact_copies(connection: Connection, source_id: int, review_ids: Collection[int]) -> None:
    """The source says just what these reviews' rows do."""
    count = len(review_ids)
    replace_columns(connection, review_sources, _Links(sorted(review_ids), [source_id] * count, [None] * count))
