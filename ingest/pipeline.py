"""An ingest from end to end: store the reviews, fit if need be, read what is new, score, and publish at once."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from typing import Any

from sqlalchemy import Connection, func, select

from ingest.fitting.starter.weights import starter_models
from ingest.fitting.terms.pretrained import fetch_missing_models, load_models
from ingest.progress import Progress
from ingest.reading.batch import read
from ingest.reading.models import Models
from ingest.sources.intake import Intake
from ingest.sources.reviews import ReviewFile
from ingest.store.aggregates import count_batch, forget_readings, recount_hotels
from ingest.store.bulk import insert_rows, next_id
from ingest.store.fits import CATALOGUE_SETTING, current_catalogue, load_fit, save_fit
from ingest.store.hotels import HotelStore
from ingest.store.places import index_places
from ingest.store.reviews import add_reviews, count_reviews, sample_texts, text_batches
from ingest.store.runs import biggest_changes, current_scores, record_run
from ingest.store.scores import publish_scores
from ingest.workers.pool import Workers, WorkerSource, batched, collect_rarely, local_workers
from recommender.domain.errors import NoDataError, UserError
from recommender.storage.database import Database
from recommender.storage.settings import IS_SAMPLE, read_setting, write_setting
from recommender.storage.tables import cities, hotels, opinions, readings, reviews, runs

FIRST_RUN = "this is the first run"
HOTEL_BATCH = 50

Summary = dict[str, Any]


def ingest(
    database: Database,
    files: Sequence[ReviewFile],
    progress: Progress,
    *,
    refit: bool = False,
    catalogue: str | None = None,
    is_sample: bool = False,
    start_workers: WorkerSource = local_workers,
) -> Summary:
    collect_rarely()
    with database.writing() as connection, ExitStack() as pools:
        run_id, first_new = next_id(connection, runs), next_id(connection, reviews)
        _keep_sample_apart(connection, is_sample, is_empty=run_id == 1)
        if catalogue is not None:
            write_setting(connection, CATALOGUE_SETTING, catalogue)
        saved, store, intake = load_fit(connection), HotelStore(connection), Intake()
        known_hotels, rows = len(store.index.hotels), sum(file.rows for file in files)

        with local_workers(rows + first_new, most=1) as noun_finder:
            if not saved:
                _warm_up(noun_finder, progress)
            with progress.stage("Storing reviews", rows) as advance:
                for file in files:
                    add_reviews(connection, file, store, run_id, intake, advance)
            if not (total := count_reviews(connection)):
                raise NoDataError(f"{database} holds no reviews yet. Name a file to ingest.")
            reason = FIRST_RUN if not saved else "you asked" if refit else saved.why_refit(total)
            to_read = total if reason else intake.added
            workers = pools.enter_context(start_workers(to_read))
            if saved and not reason:
                models, metrics = saved.models, None
            else:
                models, metrics = _fit(connection, run_id, workers, noun_finder, progress)
        foreign = _read(connection, 0 if reason else first_new, to_read, models, workers, progress)
        pools.close()

        summary = intake.summary() | {"other_language": foreign, "refit": reason}
        summary |= {"new_hotels": len(store.index.hotels) - known_hotels}
        recount = set() if reason else intake.completed_hotels
        summary |= publish(connection, store, recount, models if to_read or recount else None, progress)
        record_run(connection, run_id, "ingest", summary | {"files": [file.table.name for file in files]}, metrics)
    return summary


def publish(
    connection: Connection, store: HotelStore, recount: Collection[int], models: Models | None, progress: Progress
) -> Summary:
    """Bring everything that is served up to date. Without models, the scores are known to be so already."""
    with progress.stage("Scoring hotels", len(store.index.hotels)) as advance:
        for batch in batched(sorted(recount), HOTEL_BATCH):
            recount_hotels(connection, batch)
        store.save()
        before = current_scores(connection) if models else {}
        if models:
            publish_scores(connection, models, advance)
        index_places(connection)
    served = select(func.count(), func.coalesce(func.sum(hotels.c.reviews), 0)).where(hotels.c.reviews > 0)
    hotel_count, review_count = connection.execute(served).one()
    labels = select(cities.c.label).where(cities.c.hotels > 0).order_by(cities.c.hotels.desc(), cities.c.id)
    totals = {"hotels": hotel_count, "reviews": review_count, "cities": list(connection.scalars(labels))}
    return totals | {"changes": biggest_changes(connection, before)}


def _keep_sample_apart(connection: Connection, is_sample: bool, is_empty: bool) -> None:
    if is_empty:
        write_setting(connection, IS_SAMPLE, is_sample)
    elif read_setting(connection, IS_SAMPLE) != is_sample:
        raise UserError("The demo's invented hotels and real ones never share a database. Choose another --db.")


def _warm_up(noun_finder: Workers, progress: Progress) -> None:
    """Load the pretrained models on the core that storing leaves idle."""
    if noun_finder.executor:
        fetch_missing_models(progress)
        noun_finder.start(load_models)


def _fit(
    connection: Connection, run_id: int, workers: Workers, noun_finder: Workers, progress: Progress
) -> tuple[Models, dict[str, Any]]:
    from ingest.fitting.fit import fit  # scikit-learn is slow to load, and most refreshes do without

    fitted = fit(
        sample_texts(connection), starter_models(current_catalogue(connection)), workers, noun_finder, progress
    )
    forget_readings(connection)
    return save_fit(connection, run_id, fitted.models, fitted.clusterings, count_reviews(connection)), fitted.metrics


def _read(
    connection: Connection, from_id: int, count: int, models: Models, workers: Workers, progress: Progress
) -> int:
    """Gives the number of reviews that had text in another language."""
    foreign = 0
    with progress.stage("Tagging and counting opinions", count) as advance:
        for reading in workers.map(read, text_batches(connection, from_id), models):
            insert_rows(connection, readings, reading.review_rows)
            insert_rows(connection, opinions, reading.opinion_rows)
            count_batch(connection, reading.review_rows[0][:2], reading.review_rows[-1][:2], from_id)
            foreign += sum(row[-1] for row in reading.review_rows)
            advance(len(reading.review_rows))
    return foreign
