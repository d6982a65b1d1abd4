"""An ingest from end to end: store the reviews, fit if need be, read what is new, score, and publish at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from ingest.fitting.terms.pretrained import fetch_missing_models, load_models
from ingest.kept_reading import discard_kept_reading
from ingest.progress import Progress
from ingest.publishing import publish
from ingest.reading.reader import prepare_reader
from ingest.refreshing import read_changes, refit_and_read
from ingest.sources.opening import OpenedFiles
from ingest.store.bulk import next_id
from ingest.store.fits import has_fit, why_refit
from ingest.store.listings import listing_tally
from ingest.store.repeats import biggest_floods
from ingest.store.reviews import ReviewStore, count_reviews
from ingest.store.runs import Run, record_ingest, start_run
from ingest.summaries import IngestSummary
from ingest.workers.pool import Workers, WorkerSource, collect_rarely, local_workers
from recommender.domain.errors import NoDataError, UserError
from recommender.storage.database import Database
from recommender.storage.settings import CATALOGUE_SETTING, IS_SAMPLE, read_setting, write_setting
from recommender.storage.tables import reviews


def ingest(
    database: Database,
    files: OpenedFiles,
    progress: Progress,
    *,
    refit: bool = False,
    catalogue: str | None = None,
    is_sample: bool = False,
    start_workers: WorkerSource = local_workers,
) -> IngestSummary:
    collect_rarely()
    with start_run(database, progress) as run:
        _apply_settings(run, catalogue, is_sample)
        prepare_reader(progress)
        with _noun_finder(run, files) as noun_finder:
            stored = _store(run, files)
            total = count_reviews(run.connection)
            if not (total or files.listings):
                raise NoDataError(f"{run.database} holds no reviews yet. Name a file to ingest.")
            reason = why_refit(run.connection, total, refit) if total else None
            if reason:
                refresh = refit_and_read(run, stored.revisions, start_workers, noun_finder)
            else:
                refresh = read_changes(run, stored.revisions, start_workers)
        outcome = publish(run, refresh.hotels)
        summary = IngestSummary(
            **vars(stored.intake),
            **vars(outcome),
            listed_rows=stored.listed_rows,
            listed=listing_tally(run.connection, stored.listing_sources),
            accounts=files.accounts,
            updated=stored.updated,
            skipped=stored.skipped,
            other_language=refresh.foreign_reviews,
            refit=reason,
            new_hotels=run.hotels.new_hotels,
            repeats=refresh.marking.new_repeats.total(),
            floods=biggest_floods(run.connection, refresh.marking),
        )
        record_ingest(run, summary, [file.table.name for file in files.all])
    discard_kept_reading(database)
    return summary


def _apply_settings(run: Run, catalogue: str | None, is_sample: bool) -> None:
    if run.is_first:
        write_setting(run.connection, IS_SAMPLE, is_sample)
    elif read_setting(run.connection, IS_SAMPLE) != is_sample:
        raise UserError("The demo's invented hotels and real ones never share a database. Choose another --db.")
    if catalogue is not None:
        write_setting(run.connection, CATALOGUE_SETTING, catalogue)


@contextmanager
def _noun_finder(run: Run, files: OpenedFiles) -> Iterator[Workers]:
    """A worker for the pretrained models. In a first run, it loads them on the core that storing leaves idle."""
    most_reviews = next_id(run.connection, reviews) + sum(file.rows for file in files.reviews)
    with local_workers(most_reviews, most=1) as noun_finder:
        if noun_finder.executor and not has_fit(run.connection):
            fetch_missing_models(run.progress)
            noun_finder.start(load_models)
        yield noun_finder


def _store(run: Run, files: OpenedFiles) -> ReviewStore:
    store = ReviewStore(run.connection, run.hotels, run.id)
    with run.progress.stage("Storing reviews", sum(file.rows for file in files.all)) as advance:
        for file in files.all:
            store.add(file, advance)
        store.finish()
    return store
