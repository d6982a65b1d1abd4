"""An ingest from end to end: store the reviews, fit if need be, read what is new, score, and publish at once."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from ingest.fitting.terms.pretrained import fetch_missing_models, load_models
from ingest.progress import Progress
from ingest.publishing import publish
from ingest.reading.models import starter_models, suited_to
from ingest.reading.reader import prepare_reader, read
from ingest.sources.reviews import ReviewFile
from ingest.store.bulk import next_id
from ingest.store.findings import forget_findings, save_findings
from ingest.store.fits import current_catalogue, has_fit, save_fit, saved_models, why_refit
from ingest.store.needs import save_needs
from ingest.store.repeats import Marking, biggest_floods, hotels_with_reviews_from, mark_repeats
from ingest.store.reviews import ReviewStore, count_reviews
from ingest.store.runs import Metrics, Run, record_ingest, start_run
from ingest.store.terms import save_terms
from ingest.store.texts import hotels_to_read, sample_texts, text_batches
from ingest.summaries import IngestSummary
from ingest.workers.pool import Workers, WorkerSource, collect_rarely, local_workers
from recommender.domain.errors import NoDataError, UserError
from recommender.storage.database import Database
from recommender.storage.settings import CATALOGUE_SETTING, IS_SAMPLE, read_setting, write_setting
from recommender.storage.tables import reviews
from recommender.storage.word_index import index_reviews


@dataclass(frozen=True, kw_only=True)
class _Plan:
    """What is left to do once the reviews are stored."""

    refit_reason: str | None
    reviews_to_read: int
    read_from_id: int
    hotels_to_recount: set[int]
    marking: Marking


def ingest(
    database: Database,
    files: Sequence[ReviewFile],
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
        with ExitStack() as until_read:
            with _noun_finder(run, files) as noun_finder:
                stored = _store(run, files)
                plan = _plan(run, stored, refit)
                workers = until_read.enter_context(start_workers(plan.reviews_to_read))
                metrics = _fit(run, stored, workers, noun_finder) if plan.refit_reason else None
                if not plan.refit_reason:
                    _index(run, stored)
            foreign_reviews = _read(run, plan, workers)
        summary = _publish(run, plan, stored, foreign_reviews)
        record_ingest(run, summary, [file.table.name for file in files], metrics)
    return summary


def _apply_settings(run: Run, catalogue: str | None, is_sample: bool) -> None:
    if run.is_first:
        write_setting(run.connection, IS_SAMPLE, is_sample)
    elif read_setting(run.connection, IS_SAMPLE) != is_sample:
        raise UserError("The demo's invented hotels and real ones never share a database. Choose another --db.")
    if catalogue is not None:
        write_setting(run.connection, CATALOGUE_SETTING, catalogue)


@contextmanager
def _noun_finder(run: Run, files: Sequence[ReviewFile]) -> Iterator[Workers]:
    """A worker for the pretrained models. In a first run, it loads them on the core that storing leaves idle."""
    most_reviews = next_id(run.connection, reviews) + sum(file.rows for file in files)
    with local_workers(most_reviews, most=1) as noun_finder:
        if noun_finder.executor and not has_fit(run.connection):
            fetch_missing_models(run.progress)
            noun_finder.start(load_models)
        yield noun_finder


def _store(run: Run, files: Sequence[ReviewFile]) -> ReviewStore:
    store = ReviewStore(run.connection, run.hotels, run.id)
    with run.progress.stage("Storing reviews", sum(file.rows for file in files)) as advance:
        for file in files:
            store.add(file, advance)
    return store


def _plan(run: Run, stored: ReviewStore, is_refit_asked: bool) -> _Plan:
    total = count_reviews(run.connection)
    if not total:
        raise NoDataError(f"{run.database} holds no reviews yet. Name a file to ingest.")
    if reason := why_refit(run.connection, total, is_refit_asked):
        marking = mark_repeats(run.connection, hotels_with_reviews_from(run.connection, 0))
        return _Plan(
            refit_reason=reason, reviews_to_read=total, read_from_id=0, hotels_to_recount=set(), marking=marking
        )
    touched = hotels_with_reviews_from(run.connection, stored.first_new_id) | stored.completed_hotels
    marking = mark_repeats(run.connection, touched)
    return _Plan(
        refit_reason=None,
        reviews_to_read=stored.intake.added,
        read_from_id=stored.first_new_id,
        hotels_to_recount=stored.completed_hotels | marking.changed_hotels,
        marking=marking,
    )


def _index(run: Run, stored: ReviewStore) -> None:
    with run.progress.stage("Indexing words"):
        index_reviews(run.connection, reviews.c.id >= stored.first_new_id)


def _fit(run: Run, stored: ReviewStore, workers: Workers, noun_finder: Workers) -> Metrics:
    """It also indexes the new reviews, while it would otherwise wait for the noun finder."""
    from ingest.fitting.fit import fit  # scikit-learn is slow to load, and most refreshes do without

    sample, total = sample_texts(run.connection), count_reviews(run.connection)
    starter = suited_to(starter_models(current_catalogue(run.connection)), sample, total)
    fitted = fit(sample, starter, workers, noun_finder, run.progress, lambda: _index(run, stored))
    forget_findings(run.connection)
    save_fit(run.connection, run.id, fitted.models, fitted.clusterings, total)
    return fitted.metrics


def _read(run: Run, plan: _Plan, workers: Workers) -> int:
    """Gives the number of reviews that had text in a language that the model does not know."""
    models = saved_models(run.connection)  # even straight after a fit, so that this run reads as later ones will
    if plan.reviews_to_read:
        save_terms(run.connection, models)
        save_needs(run.connection, models.catalogue.needs)
    foreign_reviews = 0
    with run.progress.stage("Reading and counting opinions", plan.reviews_to_read) as advance:
        batches = text_batches(run.connection, plan.read_from_id, plan.reviews_to_read)
        for findings in workers.map(read, batches, models):
            save_findings(run.connection, findings, plan.read_from_id)
            foreign_reviews += findings.foreign_reviews
            advance(findings.reviews)
    return foreign_reviews


def _publish(run: Run, plan: _Plan, stored: ReviewStore, foreign_reviews: int) -> IngestSummary:
    outcome = publish(run, recount=plan.hotels_to_recount, newly_read=hotels_to_read(run.connection, plan.read_from_id))
    return IngestSummary(
        **vars(stored.intake),
        **vars(outcome),
        other_language=foreign_reviews,
        refit=plan.refit_reason,
        new_hotels=run.hotels.new_hotels,
        repeats=plan.marking.new_repeats.total(),
        floods=biggest_floods(run.connection, plan.marking),
    )
