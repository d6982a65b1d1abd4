"""Adding a run's files, and keeping the tally of their rows."""

from collections.abc import Iterator

from sqlalchemy import Connection, func, select

from ingest.hotels.identity import AmbiguousHotelError
from ingest.progress import Advance
from ingest.sources.duplicates import MarkedReview, mark
from ingest.sources.fields import HotelFacts
from ingest.sources.intake import Intake
from ingest.sources.listings import ListingFile
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.store.arrivals import Arrivals
from ingest.store.bulk import next_id
from ingest.store.copies import Revisions, save_reviews
from ingest.store.hotels import HotelStore
from ingest.store.sources import Source, record_reading, register_source, reviews_of_source
from ingest.store.twins import fold_twins
from ingest.store.withdrawal import withdraw_copies
from ingest.workers.pool import batched
from recommender.storage.tables import reviews

ROWS_AT_ONCE = 5_000


class ReviewStore:
    def __init__(self, connection: Connection, hotels: HotelStore, run_id: int) -> None:
        self._connection, self._hotels, self._run_id = connection, hotels, run_id
        self._next_id = next_id(connection, reviews)
        self._may_have_twins: set[int] = set()  # hotels
        self.revisions = Revisions(first_new_id=self._next_id)
        self.intake = Intake()
        self.skipped: list[str] = []
        self.updated = self.listed_rows = 0
        self.listing_sources: list[int] = []

    def add(self, file: ReviewFile | ListingFile, advance: Advance) -> None:
        """A file that was read another way before takes back what it gave then."""
        source = register_source(self._connection, file, self._run_id)
        rejected_before = self.intake.rejected
        if source.is_unchanged:
            self.intake.rejected += source.rejected
            self.skipped.append(file.table.name)
            advance(file.rows)
        else:
            self._replace(file, source, advance)
        rejected = self.intake.rejected - rejected_before
        record_reading(self._connection, source, file, rejected)
        self.intake.rows += file.rows
        if isinstance(file, ListingFile):
            self.listed_rows += file.rows - rejected
            self.listing_sources.append(source.id)

    def finish(self) -> None:
        """Fold each new review that another export already gave, and close the tally."""
        is_new = reviews.c.id >= self.revisions.first_new_id
        for hotel_id in sorted(self._may_have_twins):
            save_reviews(self._connection, fold_twins(self._connection, hotel_id, is_new), self.revisions)
        new = self._connection.execute(select(func.count()).where(is_new)).scalar_one()
        replaced = min(new, self.revisions.removed)
        self.updated = replaced + len(self.revisions.changed)
        self.intake.added = new - replaced
        self.intake.duplicates = self.intake.rows - self.intake.added - self.intake.rejected - self.listed_rows

    def _replace(self, file: ReviewFile | ListingFile, source: Source, advance: Advance) -> None:
        gave: set[int] = set()
        if not source.is_new:
            gave = reviews_of_source(self._connection, source.id)
            self._hotels.withdraw(source.id)
        if isinstance(file, ListingFile):
            self._hotels.add_listing(self._listed(file, advance), source.id)
        else:
            gave -= self._store(file, source, advance)
        withdraw_copies(self._connection, source.id, gave, self.revisions)

    def _listed(self, file: ListingFile, advance: Advance) -> Iterator[HotelFacts]:
        for row in file:
            advance(1)
            if isinstance(row, Rejection):
                self.intake.reject(file, row)
            else:
                self.intake.count_unreadable(row)
                yield row.hotel

    def _store(self, file: ReviewFile, source: Source, advance: Advance) -> set[int]:
        """Gives the reviews of before that the file holds too."""
        arrivals, is_only_file = (
            Arrivals(self._connection, source.id, self.revisions, self._next_id),
            self._next_id == 1,
        )
        for batch in batched(self._accepted(file, source.id, advance), ROWS_AT_ONCE):
            self._hotels.insert_new()
            hotel_ids = arrivals.store(batch)
            if not is_only_file or any(marked.copy.own_mark for marked in batch):
                self._may_have_twins |= hotel_ids
        self._next_id = arrivals.next_id
        return arrivals.copied

    def _accepted(self, file: ReviewFile, source_id: int, advance: Advance) -> Iterator[MarkedReview]:
        for rows in batched(file, ROWS_AT_ONCE):
            for row in rows:
                if isinstance(row, Rejection):
                    self.intake.reject(file, row)
                    continue
                try:
                    hotel_id = self._hotels.of(row.hotel, source_id)
                except AmbiguousHotelError as error:
                    self.intake.reject(file, Rejection(row.line, str(error)))
                    continue
                if row.unreadable:
                    self.intake.count_unreadable(row)
                yield mark(row, hotel_id)
            advance(len(rows))


def count_reviews(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(reviews)) or 0
