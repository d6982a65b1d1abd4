"""Bringing the findings and aggregates up to date with the stored reviews: all of them, or only what changed."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ingest.cluster.reading import read_all
from ingest.publishing import Publication, save_hotels
from ingest.reading.models import Models, starter_models, suited_to
from ingest.store.aggregates import recount_hotels
from ingest.store.copies import Revisions
from ingest.store.findings import forget_findings
from ingest.store.fits import current_catalogue, save_fit, saved_models, usable_models
from ingest.store.needs import save_needs
from ingest.store.repeats import Marking, mark_repeats
from ingest.store.reviews import count_reviews
from ingest.store.runs import Run
from ingest.store.terms import save_terms
from ingest.store.texts import hotels_with_reviews, sample_texts, unread_ids
from ingest.unread import read_unread
from ingest.workers.pool import Workers, WorkerSource

if TYPE_CHECKING:
    from ingest.fitting.fit import Fit, StartedFit


@dataclass(frozen=True)
class Refresh:
    publication: Publication  # still to be finished
    marking: Marking
    foreign_reviews: int


def read_changes(run: Run, revisions: Revisions, start_workers: WorkerSource) -> Refresh:
    touched = revisions.hotels | hotels_with_reviews(run.connection, from_id=revisions.first_new_id)
    unread = unread_ids(run.connection, touched)
    marking = _find_repeats(run, touched)
    recount_hotels(run.connection, revisions.hotels | marking.changed_hotels)
    publication = Publication(run, save_hotels(run, touched))
    if not unread.size:
        return Refresh(publication, marking, foreign_reviews=0)
    with start_workers(len(unread)) as workers:
        read = read_unread(run, unread, revisions.first_new_id, usable_models(run.connection), workers, publication)
    return Refresh(publication, marking, read.foreign_reviews)


def refit_and_read(run: Run, revisions: Revisions, start_workers: WorkerSource, noun_finder: Workers) -> Refresh:
    hotel_ids = hotels_with_reviews(run.connection)
    touched = hotel_ids | revisions.hotels
    forget_findings(run.connection)
    with start_workers(count_reviews(run.connection)) as workers:
        if run.crew:
            models = _saved(run, _start_fit(run, workers, noun_finder=workers).finish())
            share = read_all(run.crew, models, revisions.first_new_id, run.progress)
            marking, read, publication = share.marking, share.read, Publication(run, save_hotels(run, touched))
        else:
            started = _start_fit(run, workers, noun_finder)
            marking = _find_repeats(run, hotel_ids)  # these go on while the noun finder works
            hotels, unread = save_hotels(run, touched), unread_ids(run.connection, hotel_ids)
            models = _saved(run, started.finish())
            noun_finder.release()
            publication = Publication(run, hotels)
            read = read_unread(run, unread, revisions.first_new_id, models, workers, publication)
    return Refresh(publication, marking, read.foreign_reviews)


def _start_fit(run: Run, workers: Workers, noun_finder: Workers) -> "StartedFit":
    from ingest.fitting.fit import start_fit  # scikit-learn is slow to load, and most refreshes do without

    sample, total = sample_texts(run.connection), count_reviews(run.connection)
    starter = suited_to(starter_models(current_catalogue(run.connection)), sample, total)
    return start_fit(sample, starter, workers, noun_finder, run.progress)


def _saved(run: Run, fitted: "Fit") -> Models:
    connection = run.connection
    run.metrics.update(fitted.metrics)
    save_fit(connection, run.id, fitted.models, fitted.clusterings, count_reviews(connection))
    models = saved_models(connection)  # rounded as they are saved, so that this run reads as later ones will
    save_terms(connection, models)
    save_needs(connection, models.catalogue.needs)
    return models


def _find_repeats(run: Run, hotel_ids: set[int]) -> Marking:
    with run.progress.stage("Finding repeats"):
        return mark_repeats(run.connection, hotel_ids)
