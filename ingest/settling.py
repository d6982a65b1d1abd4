"""What follows a correction: the scores are brought up to date, and nothing is left of what was removed."""

from ingest.refreshing import Refresh, read_changes, refit_and_read
from ingest.store.copies import Revisions
from ingest.store.fits import discard_models, forget_discoveries, is_read_by_this_version, shipped_models
from ingest.store.reviews import count_reviews
from ingest.store.runs import Run
from ingest.store.terms import delete_terms, vanished_terms
from ingest.summaries import Outcome
from ingest.workers.pool import local_workers
from recommender.storage.word_index import purge_index


def settle(run: Run, revisions: Revisions) -> Outcome:
    refresh = _refresh(run, revisions)
    if revisions.hotels:
        purge_index(run.connection)
    return refresh.publication.finish()


def _refresh(run: Run, revisions: Revisions) -> Refresh:
    """Models that learnt words which no review holds any longer are fitted again."""
    connection = run.connection
    vanished = vanished_terms(connection, shipped_models(connection)) if revisions.hotels else set()
    if vanished:
        forget_discoveries(connection, vanished)
        if is_read_by_this_version(connection) and (total := count_reviews(connection)):
            with local_workers(total, most=1) as noun_finder:
                return refit_and_read(run, revisions, local_workers, noun_finder)
        delete_terms(connection, vanished)
        discard_models(connection)
    return read_changes(run, revisions, local_workers)
