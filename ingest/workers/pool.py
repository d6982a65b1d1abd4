"""Cutting a stream into batches, and running a function over them on every core."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from recommender.domain.errors import UserError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

POOL_FROM_REVIEWS = 1_000  # below this, starting workers takes longer than the work
MAX_LOCAL_WORKERS = 8  # the one process that writes cannot feed more
NICENESS = 10  # all wait for the process that writes, so it must not wait for a core


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


@dataclass(frozen=True)
class Workers:
    """With no executor, the work is done in this process."""

    executor: Executor | None = None
    count: int = 1
    ask_each: Callable[..., Mapping[str, Any]] | None = None  # on a cluster: runs a function on every worker
    backlog: int = 2  # batches in flight for each worker

    def map(self, function: Callable[..., Outcome], batches: Iterable[Any], *shared: Any) -> Iterator[Outcome]:
        """Results in order, with a bounded number of batches in flight."""
        if self.executor is None:
            yield from (function(batch, *shared) for batch in batches)
            return
        pending: deque[Future[Outcome]] = deque()
        for batch in batches:
            pending.append(self.executor.submit(partial(function, batch, *shared)))
            if len(pending) > self.backlog * self.count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def start(self, function: Callable[..., Outcome], *arguments: Any) -> Callable[[], Outcome]:
        """Begin one piece of work beside our own. Calling the result waits for it."""
        return self.executor.submit(function, *arguments).result if self.executor else partial(function, *arguments)

    def release(self) -> None:
        """Give back their memory early."""
        if self.executor:
            self.executor.shutdown(wait=False)


WorkerSource = Callable[[int], AbstractContextManager[Workers]]  # given the number of reviews to read


@contextmanager
def local_workers(reviews: int, most: int = MAX_LOCAL_WORKERS, niceness: int = NICENESS) -> Iterator[Workers]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(cores, most)
    if reviews < POOL_FROM_REVIEWS or cores == 1:
        yield Workers()
        return
    # Forked workers would share the open database connection.
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _prepare_worker, (niceness,))
    try:
        yield Workers(pool, count)
    except BrokenProcessPool as error:
        raise UserError("A worker process was killed, perhaps for lack of memory. Nothing was changed.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def collect_rarely() -> None:
    """Batches make millions of small objects and no cycles. Left alone, the collector takes a third of the time."""
    gc.set_threshold(500_000, 20, 20)


def _prepare_worker(niceness: int) -> None:
    collect_rarely()
    os.nice(niceness)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    atexit.register(os._exit, 0)  # taking the models apart would cost a second


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
