"""An ingest from end to end: store the reviews, fit if need be, read what is new, score, and publish at once."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection, func, select

from ingest.batches import Workers, batched, local_workers
from ingest.files.reviews import ReviewFile
from ingest.models import Models
from ingest.progress import Progress
from ingest.reading import read
from ingest.starter.weights import starter_models
from ingest.store.aggregates import rebuild_aggregates
from ingest.store.bulk import insert_rows, next_id
from ingest.store.fits import CATALOGUE_SETTING, current_catalogue, load_fit, save_fit
from ingest.store.hotels import HotelStore
from ingest.store.places import index_places
from ingest.store.reviews import Intake, add_reviews, count_reviews, sample_texts, text_batches
from ingest.store.runs import biggest_changes, current_scores, record_run
from ingest.store.scores import publish_scores
from recommender.errors import NoDataError, UserError
from recommender.storage.database import Database
from recommender.storage.settings import IS_SAMPLE, read_setting, write_setting
from recommender.storage.tables import cities, hotels, opinions, readings, reviews, runs

READ_BATCH = 2_000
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
    start_workers: Callable[[int], AbstractContextManager[Workers]] = local_workers,
) -> Summary:
    with database.writing() as connection:
        run_id, first_new = next_id(connection, runs), next_id(connection, reviews)
        _keep_sample_apart(connection, is_sample, is_empty=run_id == 1)
        if catalogue is not None:
            write_setting(connection, CATALOGUE_SETTING, catalogue)
        saved, store, intake = load_fit(connection), HotelStore(connection), Intake()
        known_hotels = len(store.index.hotels)
        with progress.stage("Storing reviews", sum(file.rows for file in files)) as advance:
            for file in files:
                add_reviews(connection, file, store, run_id, intake, advance)

        total = count_reviews(connection)
        if not total:
            raise NoDataError(f"{database} holds no reviews yet. Name a file to ingest.")
        reason = "this is the first run" if not saved else "you asked" if refit else saved.why_refit(total)
        to_read, metrics = total if reason else intake.added, None
        with start_workers(to_read) as workers:
            if saved and not reason:
                models = saved.models
            else:
                models, metrics = _fit(connection, run_id, total, workers, progress)
            foreign = _read(connection, 0 if reason else first_new, to_read, models, workers, progress)

        changed = [hotel.id for hotel in store.index.hotels] if reason else intake.changed_hotels
        summary = intake.summary() | {"other_language": foreign, "refit": reason}
        summary |= {"new_hotels": len(store.index.hotels) - known_hotels}
        summary |= publish(connection, store, changed, models, progress)
        record_run(connection, run_id, "ingest", summary | {"files": [file.table.name for file in files]}, metrics)
    return summary


def publish(
    connection: Connection, store: HotelStore, changed: Collection[int], models: Models, progress: Progress
) -> Summary:
    """Bring everything that is served up to date with the stored opinions."""
    with progress.stage("Counting opinions and choosing quotes", len(changed)) as advance:
        for batch in batched(sorted(changed), HOTEL_BATCH):
            rebuild_aggregates(connection, batch)
            advance(len(batch))
    with progress.stage("Scoring hotels", len(store.index.hotels)) as advance:
        store.save()
        before = current_scores(connection) if changed else {}
        if changed:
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


def _fit(
    connection: Connection, run_id: int, total: int, workers: Workers, progress: Progress
) -> tuple[Models, dict[str, Any]]:
    from ingest.fitting import SAMPLE_REVIEWS, fit  # scikit-learn is slow to load, and most refreshes do without

    starter = starter_models(current_catalogue(connection))
    fitted = fit(sample_texts(connection, SAMPLE_REVIEWS), starter, workers, progress)
    connection.execute(opinions.delete())
    connection.execute(readings.delete())
    return save_fit(connection, run_id, fitted.models, fitted.clusterings, total), fitted.metrics


def _read(
    connection: Connection, from_id: int, count: int, models: Models, workers: Workers, progress: Progress
) -> int:
    """Gives the number of reviews that had text in another language."""
    foreign = 0
    with progress.stage("Reading opinions", count) as advance:
        for reading in workers.map(read, text_batches(connection, from_id, READ_BATCH), models):
            insert_rows(connection, readings, reading.review_rows)
            insert_rows(connection, opinions, reading.opinion_rows)
            foreign += sum(row[-1] for row in reading.review_rows)
            advance(len(reading.review_rows))
    return foreign
