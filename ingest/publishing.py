"""The last step of every run: bringing all that is served up to date."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, func, select

from ingest.store.alerts import judge_alerts
from ingest.store.facilities import read_facilities
from ingest.store.fits import current_catalogue, usable_models
from ingest.store.needs import judge_needs
from ingest.store.places import index_places
from ingest.store.runs import Run
from ingest.store.scores import publish_scores
from ingest.summaries import Change, Outcome
from recommender.storage.tables import cities, hotels


def publish(run: Run, touched: Collection[int]) -> Outcome:
    """`touched` names the hotels that got, lost or changed a review."""
    connection, catalogue = run.connection, current_catalogue(run.connection)
    with run.progress.stage("Scoring hotels", len(touched)) as advance:
        relisted = run.hotels.save(touched)
        relisted |= read_facilities(connection, partial(usable_models, connection), anew=run.has_fitted)
        judge_needs(connection, catalogue.needs, {*touched, *relisted})
        changes = publish_scores(connection, catalogue, touched, advance) if touched else []
        judge_alerts(connection, touched)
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
