"""The last step of every run: bringing all that is served up to date. It needs no models, and so no reader."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from ingest.store.aggregates import recount_hotels
from ingest.store.alerts import judge_alerts
from ingest.store.changes import biggest_changes, current_scores
from ingest.store.fits import current_catalogue
from ingest.store.needs import judge_needs
from ingest.store.places import index_places
from ingest.store.runs import Run
from ingest.store.scores import publish_scores
from ingest.store.terms import count_term_mentions
from ingest.summaries import Change, Outcome
from recommender.storage.tables import cities, hotels


def publish(run: Run, *, recount: Collection[int] = (), newly_read: Collection[int] = ()) -> Outcome:
    """`recount` names the hotels whose stored reviews were changed or removed; `newly_read`, those with new ones."""
    connection, changes = run.connection, []
    with run.progress.stage("Scoring hotels", connection.scalar(select(func.count(hotels.c.id)))) as advance:
        recount_hotels(connection, recount)
        touched = {*recount, *newly_read}
        relisted = run.hotels.save(touched)
        judge_needs(connection, current_catalogue(connection).needs, touched | relisted)
        if touched:
            before = current_scores(connection)
            publish_scores(connection, current_catalogue(connection), advance)
            count_term_mentions(connection)
            judge_alerts(connection, touched)
            changes = biggest_changes(connection, before)
        index_places(connection)
    return _outcome(connection, changes)


def _outcome(connection: Connection, changes: list[Change]) -> Outcome:
    stored = func.sum(hotels.c.reviews + hotels.c.repeats)
    totals = func.count().label("hotels"), func.coalesce(stored, 0).label("reviews")
    served = connection.execute(select(*totals).where(hotels.c.reviews > 0)).one()
    labels = select(cities.c.label).where(cities.c.hotels > 0).order_by(cities.c.hotels.desc(), cities.c.id)
    return Outcome(
        hotels=served.hotels, reviews=served.reviews, cities=list(connection.scalars(labels)), changes=changes
    )
