"""Loading the noun finder's models while a first ingest's files are checked, which leaves a core idle."""

import multiprocessing
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ingest.fitting.terms.pretrained import load_cached_models
from ingest.workers.pool import NICENESS, POOL_FROM_REVIEWS, Workers, local_workers
from recommender.storage.database import Database

NOUN_FINDER_NICENESS = NICENESS // 2  # the readers cannot start until it has finished
WORTH_IT_FROM_BYTES = 5_000_000  # less is checked in the time that a process takes to start


@contextmanager
def early_noun_finder(paths: Iterable[Path], database: Database) -> Iterator[Workers | None]:
    is_first = database.path is not None and not database.path.exists()
    if not is_first or sum(path.stat().st_size for path in paths if path.is_file()) < WORTH_IT_FROM_BYTES:
        yield None
        return
    with local_workers(POOL_FROM_REVIEWS, 1, NOUN_FINDER_NICENESS) as finder:
        others = set(multiprocessing.active_children())
        finder.start(load_cached_models)
        own = set(multiprocessing.active_children()) - others
        try:
            yield finder
        finally:
            for process in own:
                process.terminate()  # or the refusal of a file would wait for the models
