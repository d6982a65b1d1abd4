"""An ingest from end to end: store the reviews, fit if need be, read what is new, score, and publish at once."""

from contextlib import ExitStack

from ingest import staffing
from ingest.cluster.session import staged
from ingest.progress import Progress
from ingest.reading.reader import prepare_reader
from ingest.refreshing import read_changes, refit_and_read
from ingest.sources.opening import OpenedFiles
from ingest.store.bulk import next_id
from ingest.store.fits import why_refit
from ingest.store.listings import listing_tally
from ingest.store.repeats import biggest_floods
from ingest.store.reviews import ReviewStore, count_reviews
from ingest.store.runs import Run, record_ingest, start_run
from ingest.summaries import IngestSummary
from ingest.workers.pool import Workers, collect_rarely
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
    cluster: Workers | None = None,
    noun_finder: Workers | None = None,
) -> IngestSummary:
    collect_rarely()
    with ExitStack() as unpublished:
        run = unpublished.enter_context(start_run(database, progress))
        if cluster and not database.path and _may_refit(run, files, refit, catalogue):
            run = unpublished.enter_context(staged(run, cluster))
        _apply_settings(run, catalogue, is_sample)
        summary = _ingest(run, files, refit, cluster, noun_finder)
        record_ingest(run, summary, [file.table.name for file in files.all])
    return summary


def _ingest(
    run: Run, files: OpenedFiles, is_refit_asked: bool, cluster: Workers | None, early_finder: Workers | None
) -> IngestSummary:
    prepare_reader(run.progress)
    most = _most_reviews(run, files)
    with (
        staffing.noun_finder(run, most, early_finder) as noun_finder,
        staffing.readers(run, most, files.review_rows, cluster) as start_workers,
    ):
        stored = _store(run, files)
        total = count_reviews(run.connection)
        if not (total or files.listings or files.known):
            raise NoDataError(f"{run.database} holds no reviews yet. Name a file to ingest.")
        if reason := why_refit(run.connection, total, is_refit_asked) if total else None:
            refresh = refit_and_read(run, stored.revisions, start_workers, noun_finder)
        else:
            refresh = read_changes(run, stored.revisions, start_workers)
    outcome = refresh.publication.finish()
    return IngestSummary(
        **vars(stored.intake),
        **vars(outcome),
        accounts=files.accounts,
        listed_rows=stored.listed_rows,
        listed=listing_tally(run.connection, stored.listing_sources),
        updated=stored.updated,
        skipped=stored.skipped,
        other_language=refresh.foreign_reviews,
        refit=reason,
        new_hotels=run.hotels.new_hotels,
        repeats=refresh.marking.new_repeats.total(),
        floods=biggest_floods(run.connection, refresh.marking),
    )


def _most_reviews(run: Run, files: OpenedFiles) -> int:
    return next_id(run.connection, reviews) + files.review_rows


def _may_refit(run: Run, files: OpenedFiles, is_asked: bool, catalogue: str | None) -> bool:
    """Only then is it worth copying the database to staging tables."""
    is_new_catalogue = catalogue not in (None, read_setting(run.connection, CATALOGUE_SETTING))
    return is_new_catalogue or why_refit(run.connection, _most_reviews(run, files), is_asked) is not None


def _apply_settings(run: Run, catalogue: str | None, is_sample: bool) -> None:
    if run.is_first:
        write_setting(run.connection, IS_SAMPLE, is_sample)
    elif read_setting(run.connection, IS_SAMPLE) != is_sample:
        raise UserError("The demo's invented hotels and real ones never share a database. Choose another --db.")
    if catalogue is not None:
        write_setting(run.connection, CATALOGUE_SETTING, catalogue)


def _store(run: Run, files: OpenedFiles) -> ReviewStore:
    store = ReviewStore(run)
    with run.progress.stage("Storing reviews", sum(file.rows for file in files.all)) as advance:
        for file in files.all:
            store.add(file, advance)
        for table in files.known:
            store.skip(table)
        store.finish()
    return store
