"""A file's rows as batches that are ready to store. A large file is parsed in another process, a batch ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ingest.sources.duplicates import Copy, MarkedReview, mark
from ingest.sources.fields import HotelFacts, Review
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.store.arrivals import ROWS_AT_ONCE
from ingest.store.stored import Stored
from ingest.workers.pool import local_workers
from ingest.workers.resident import resident

APART_FROM_ROWS = 50_000  # fewer are parsed in the time that a process takes to start

HotelAnswer = int | str  # its id, or why its rows are rejected


@dataclass(frozen=True)
class MarkedBatch:
    rows: int
    tally: Stored  # of what was rejected or unreadable
    _plain: list[tuple[int, int, tuple[Any, ...]]]  # named tuples cross between processes several times slower

    def reviews(self) -> list[MarkedReview]:
        return [MarkedReview(hotel_id, fingerprint, Copy._make(copy)) for hotel_id, fingerprint, copy in self._plain]


class _Marker:
    """It takes two steps over each batch, since a review's marks need its hotel's id, which only the writer knows."""

    def __init__(self, file: ReviewFile) -> None:
        self._unread = iter(file)
        self._rows: list[Review | Rejection] = []

    def parse(self) -> list[HotelFacts] | None:
        """Gives the next batch's hotels, or None at the end of the file."""
        self._rows = list(islice(self._unread, ROWS_AT_ONCE))
        return list(dict.fromkeys(row.hotel for row in self._rows if isinstance(row, Review))) if self._rows else None

    def mark(self, answers: dict[HotelFacts, HotelAnswer]) -> MarkedBatch:
        tally, plain = Stored(), []
        for row in self._rows:
            if isinstance(row, Rejection):
                tally.reject(row)
            elif isinstance(answer := answers[row.hotel], str):
                tally.reject(Rejection(row.line, answer))
            else:
                if row.unreadable:
                    tally.unreadable.update(row.unreadable)
                hotel_id, fingerprint, copy = mark(row, answer)
                plain.append((hotel_id, fingerprint, tuple(copy)))
        return MarkedBatch(len(self._rows), tally, plain)


def mark_batches(
    file: ReviewFile, hotel_of: Callable[[HotelFacts], HotelAnswer], store: Callable[[MarkedBatch], None]
) -> None:
    with local_workers(file.rows if file.rows >= APART_FROM_ROWS else 0, most=1) as worker:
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
