"""Which files held which reviews, so that a file can be taken out again."""

from collections.abc import Set
from typing import NamedTuple

from sqlalchemy import Connection, literal, select

from ingest.sources.reviews import ReviewFile
from ingest.store.bulk import insert_rows, next_id
from recommender.storage.tables import review_sources, reviews, sources


class _Link(NamedTuple):
    review_id: int
    source_id: int


def register_source(connection: Connection, file: ReviewFile, run_id: int) -> int:
    """Gives its id. The same bytes are the same source, whatever the file is called."""
    known_id = connection.scalar(select(sources.c.id).where(sources.c.digest == file.table.digest, ~sources.c.removed))
    if known_id is not None:
        return int(known_id)
    source_id = next_id(connection, sources)
    connection.execute(
        sources.insert().values(
            id=source_id, name=file.table.name, digest=file.table.digest, run_id=run_id, rows=file.rows, removed=False
        )
    )
    return source_id


def link_reviews(connection: Connection, source_id: int, from_id: int, copied: Set[int]) -> None:
    """Record that the source holds the new reviews, which start at `from_id`, and the ones that it has copies of."""
    new = select(reviews.c.id, literal(source_id)).where(reviews.c.id >= from_id)
    connection.execute(review_sources.insert().from_select(["review_id", "source_id"], new))
    linked = select(review_sources.c.review_id).where(
        review_sources.c.source_id == source_id, review_sources.c.review_id.in_(copied)
    )
    unlinked = sorted(copied - set(connection.scalars(linked)))
    insert_rows(connection, review_sources, (_Link(review_id, source_id) for review_id in unlinked))
