"""A run that works on staging tables, and publishes them at its end."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import func, select

from ingest.cluster import staging
from ingest.cluster.crew import Crew, can_reach
from ingest.store.hotels import HotelStore
from ingest.store.runs import Run
from ingest.workers.pool import Workers


@contextmanager
def staged(run: Run, cluster: Workers) -> Iterator[Run]:
    """It gives the run itself where the workers cannot write. That run's transaction holds the writer's lock."""
    if obstacle := staging.obstacle(run.connection) or _unreachable(run, cluster):
        run.progress.note(f"The workers will only read and count, because {obstacle}.")
        yield run
        return
    with run.database.in_schema(staging.SCHEMA) as connection:
        with run.progress.stage("Preparing staging tables"):
            staging.fill(run.connection, connection)
        crew = Crew(cluster, run.database.url, connection)
        crew.enlist()
        yield replace(run, connection=connection, hotels=HotelStore(connection), crew=crew)
        staging.update_statistics(connection)
    with run.progress.stage("Publishing"):
        staging.swap_in(run.connection)


def _unreachable(run: Run, cluster: Workers) -> str | None:
    assert cluster.ask_each
    reaches = cluster.ask_each(can_reach, run.database.url, run.connection.scalar(select(func.pg_backend_pid())))
    return None if all(reaches.values()) else "not all of them can reach the database at the address in --db"
