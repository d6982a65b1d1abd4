"""The workers of an ingest. They load their models on the cores that storing leaves idle."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module

from ingest.fitting.terms.pretrained import fetch_missing_models, load_models
from ingest.head_start import NOUN_FINDER_NICENESS
from ingest.reading.reader import load_both_readers, load_reader
from ingest.store.fits import has_fit
from ingest.store.runs import Run
from ingest.workers.pool import POOL_FROM_REVIEWS, Workers, WorkerSource, local_workers


@contextmanager
def readers(run: Run, most_reviews: int, arriving_rows: int, cluster: Workers | None) -> Iterator[WorkerSource]:
    if cluster:
        yield lambda reviews: nullcontext(cluster)
    elif has_fit(run.connection):
        with _once_loaded(is_needed_here=0 < arriving_rows < POOL_FROM_REVIEWS) as start_workers:
            yield start_workers  # few reviews may be new, and then none is started
    else:
        with local_workers(most_reviews) as workers:
            for _ in range(workers.count if workers.executor else 0):
                workers.start(load_both_readers)
            yield lambda reviews: nullcontext(workers)


@contextmanager
def _once_loaded(is_needed_here: bool) -> Iterator[WorkerSource]:
    """This process reads a few reviews by itself, in less time than the reader takes to load."""
    with ThreadPoolExecutor(1) as other_core:
        loading = [other_core.submit(load_reader)] if is_needed_here else []

        def start_workers(reviews: int) -> AbstractContextManager[Workers]:
            wait(loading)
            return local_workers(reviews)

        yield start_workers


@contextmanager
def noun_finder(run: Run, most_reviews: int, early: Workers | None) -> Iterator[Workers]:
    """A worker for the pretrained models, whose memory can be given back before the reading starts."""
    at_hand = Workers() if run.crew else early
    with nullcontext(at_hand) if at_hand else local_workers(most_reviews, 1, NOUN_FINDER_NICENESS) as finder:
        if finder.executor and not has_fit(run.connection):
            fetch_missing_models(run.progress)
            finder.start(load_models)
            import_module("ingest.fitting.fit")  # later, every worker would wait for it
        yield finder
