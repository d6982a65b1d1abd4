"""A file's rows as batches that are ready to store. A large file is parsed in another process, a batch ahead."""

from collections.abc import Callable
from dataclasses import dataclass

from ingest.sources.duplicates import MarkedReviews, mark
from ingest.sources.fields import HotelFacts
from ingest.sources.parsing import ParsedRows
from ingest.sources.reviews import ReviewFile
from ingest.store.stored import Stored
from ingest.workers.pool import local_workers
from ingest.workers.resident import resident

APART_FROM_ROWS = 50_000  # fewer are parsed in the time that a process takes to start

HotelAnswer = int | str  # its id, or why its rows are rejected


@dataclass(frozen=True)
class MarkedBatch:
    rows: int
    tally: Stored  # of what was rejected or unreadable
    reviews: MarkedReviews


class _Marker:
    """It takes two steps over each batch, since a review's marks need its hotel's id, which only the writer knows."""

    def __init__(self, file: ReviewFile) -> None:
        self._batches = file.batches()
        self._parsed: ParsedRows | None = None

    def parse(self) -> list[HotelFacts] | None:
        """Gives the next batch's hotels, or None at the end of the file."""
        self._parsed = next(self._batches, None)
        return list(dict.fromkeys(self._parsed.reviews.hotel)) if self._parsed else None

    def mark(self, answers: dict[HotelFacts, HotelAnswer]) -> MarkedBatch:
        assert self._parsed
        hotels = [answers[facts] for facts in self._parsed.reviews.hotel]
        parsed = self._parsed.rejecting({number: why for number, why in enumerate(hotels) if isinstance(why, str)})
        hotel_ids = [hotel_id for hotel_id in hotels if isinstance(hotel_id, int)]
        return MarkedBatch(parsed.rows, Stored.of(parsed), mark(parsed.reviews, hotel_ids))


def mark_batches(
    file: ReviewFile, hotel_of: Callable[[HotelFacts], HotelAnswer], store: Callable[[MarkedBatch], None]
) -> None:
    # The writer waits for it, so it goes before the workers that are loading their models.
    with local_workers(file.rows if file.rows >= APART_FROM_ROWS else 0, most=1, niceness=0) as worker:
        start = resident(worker, _Marker, file)
        wait_for_hotels, ready = start(_Marker.parse), None
        while (hotels := wait_for_hotels()) is not None:
            wait_for_batch = start(_Marker.mark, {facts: hotel_of(facts) for facts in hotels})
            wait_for_hotels = start(_Marker.parse)
            if ready:
                store(ready)
            ready = wait_for_batch()
        if ready:
            store(ready)
