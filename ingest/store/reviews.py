"""Adding a run's files, and keeping the tally of their rows."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import Connection, func, select

from ingest.cluster.storing import Dealer
from ingest.hotels.identity import AmbiguousHotelError
from ingest.progress import Advance
from ingest.sources.fields import HotelFacts
from ingest.sources.intake import Intake
from ingest.sources.listings import ListingFile
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.sources.tables import Table
from ingest.store.arrivals import Arrivals, Destination
from ingest.store.bulk import next_id
from ingest.store.copies import Revisions, save_reviews
from ingest.store.marked_batches import HotelAnswer, MarkedBatch, mark_batches
from ingest.store.runs import Run
from ingest.store.sources import Source, known_source, record_reading, register_source, reviews_of_source
from ingest.store.stored import Stored
from ingest.store.twins import fold_twins
from ingest.store.withdrawal import withdraw_copies
from recommender.storage.tables import reviews


class ReviewStore:
    def __init__(self, run: Run) -> None:
        self._connection, self._hotels, self._run = run.connection, run.hotels, run
        self._may_have_twins: set[int] = set()  # hotels
        self.revisions = Revisions(first_new_id=next_id(run.connection, reviews))
        self.intake = Intake()
        self.skipped: list[str] = []
        self.updated = self.listed_rows = 0
        self.listing_sources: list[int] = []

    def add(self, file: ReviewFile | ListingFile, advance: Advance) -> None:
        """A file that was read another way before takes back what it gave then."""
        source = register_source(self._connection, file, self._run.id)
        if source.reading == file.reading_digest:
            self.skip(file.table)
            advance(file.rows)
            return
        rejected_before = self.intake.rejected
        self._replace(file, source, advance)
        rejected = self.intake.rejected - rejected_before
        record_reading(self._connection, source, file, rejected)
        self.intake.rows += file.rows
        if isinstance(file, ListingFile):
            self.listed_rows += file.rows - rejected
            self.listing_sources.append(source.id)

    def skip(self, table: Table) -> None:
        """Its rows count as duplicates, but for those that were rejected before."""
        source = known_source(self._connection, table)
        self.intake.rows += source.rows
        self.intake.rejected += source.rejected
        self.skipped.append(table.name)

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
                self.intake.count_unreadable(row.unreadable)
                yield row.hotel

    def _store(self, file: ReviewFile, source: Source, advance: Advance) -> set[int]:
        """Gives the reviews of before that a file which is read again still holds."""
        first_id = max(next_id(self._connection, reviews), self.revisions.first_new_id)
        to = Destination(source.id, first_id, self.revisions.first_new_id)
        arrivals = Arrivals(self._connection, to)
        if self._run.crew and source.is_new:
            arrivals.stored.add(Dealer(self._run.crew, self._hotels, file, to).store(advance))
        else:
            mark_batches(file, partial(self._hotel_of, source), partial(self._store_batch, arrivals, advance))
        self._tally(file, arrivals.stored)
        if first_id > 1 or arrivals.stored.has_own_ids:
            self._may_have_twins |= arrivals.stored.hotels
        return arrivals.copied

    def _hotel_of(self, source: Source, facts: HotelFacts) -> HotelAnswer:
        try:
            return self._hotels.of(facts, source.id)
        except AmbiguousHotelError as error:
            return str(error)

    def _store_batch(self, arrivals: Arrivals, advance: Advance, batch: MarkedBatch) -> None:
        self._hotels.insert_new()
        arrivals.stored.add(batch.tally)
        arrivals.store(batch.reviews)
        advance(batch.rows)

    def _tally(self, file: ReviewFile, stored: Stored) -> None:
        self.revisions.add(stored.revisions)
        for rejection in stored.rejections:
            self.intake.reject(file, rejection)
        self.intake.rejected += stored.rejected - len(stored.rejections)
        self.intake.count_unreadable(stored.unreadable.elements())


def count_reviews(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(reviews)) or 0
