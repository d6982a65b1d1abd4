"""Which files held which reviews, so that a file can be skipped, read anew or taken out again."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection, literal, select

from ingest.sources.listings import ListingFile
from ingest.sources.reviews import ReviewFile
from ingest.store.bulk import next_id, replace_columns
from recommender.storage.tables import review_sources, reviews, sources


@dataclass(frozen=True)
class Source:
    id: int
    is_new: bool
    is_unchanged: bool  # it was ingested before, and read the same way
    rejected: int


@dataclass(frozen=True)
class _Links:
    review_id: list[int]
    source_id: list[int]
    differences: list[None]


def register_source(connection: Connection, file: ReviewFile | ListingFile, run_id: int) -> Source:
    """The same bytes are the same source, whatever the file is called."""
    known = connection.execute(select(sources).where(sources.c.digest == file.table.digest, ~sources.c.removed)).first()
    if known:
        return Source(
            known.id, is_new=False, is_unchanged=known.reading == file.reading_digest, rejected=known.rejected
        )
    source_id = next_id(connection, sources)
    named = {"id": source_id, "name": file.table.name, "digest": file.table.digest}
    connection.execute(sources.insert().values(**named, run_id=run_id, rows=file.rows, removed=False))
    return Source(source_id, is_new=True, is_unchanged=False, rejected=0)


def record_reading(connection: Connection, source: Source, file: ReviewFile | ListingFile, rejected: int) -> None:
    values = {"reading": file.reading_digest, "rows": file.rows, "rejected": rejected}
    connection.execute(sources.update().where(sources.c.id == source.id).values(values))


def forget_how_files_were_read(connection: Connection) -> None:
    """After a change to the hotels, since a row that was rejected or removed might then go in."""
    connection.execute(sources.update().values(reading=None))


def reviews_of_source(connection: Connection, source_id: int) -> set[int]:
    return set(connection.scalars(select(review_sources.c.review_id).where(review_sources.c.source_id == source_id)))


def link_new_reviews(connection: Connection, source_id: int, ids: range) -> None:
    new = select(reviews.c.id, literal(source_id)).where(reviews.c.id >= ids.start, reviews.c.id < ids.stop)
    connection.execute(review_sources.insert().from_select(["review_id", "source_id"], new))


def link_exact_copies(connection: Connection, source_id: int, review_ids: Collection[int]) -> None:
    """The source says just what these reviews' rows do."""
    count = len(review_ids)
    replace_columns(connection, review_sources, _Links(sorted(review_ids), [source_id] * count, [None] * count))
