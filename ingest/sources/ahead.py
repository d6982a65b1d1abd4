"""Parsing a large file in another process, a few batches ahead of the one that stores it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, repeat, takewhile
from typing import Any

from ingest.sources.fields import Review
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection
from ingest.workers.pool import batched, local_workers

AHEAD_FROM_ROWS = 50_000  # fewer are parsed in the time that a process takes to start

Batch = list[Review | Rejection]
_Sent = list[tuple[Any, ...]]  # a plain tuple crosses between processes several times faster than a named one

_unsent: Iterator[Review | Rejection]  # in the parsing process


@contextmanager
def parsed_batches(file: ReviewFile, size: int) -> Iterator[Iterator[Batch]]:
    with local_workers(file.rows if file.rows >= AHEAD_FROM_ROWS else 0, most=1) as parser:
        if parser.executor is None:
            yield batched(file, size)
            return
        parser.start(_open, file)()
        yield map(_received, takewhile(bool, parser.map(_send, repeat(size))))


def _open(file: ReviewFile) -> None:
    global _unsent
    _unsent = iter(file)


def _send(size: int) -> _Sent:
    return [row if isinstance(row, Rejection) else tuple(row) for row in islice(_unsent, size)]


def _received(sent: _Sent) -> Batch:
    return [row if isinstance(row, Rejection) else Review._make(row) for row in sent]
