"""Workers on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager

from ingest.workers.pool import Workers, collect_rarely
from recommender.domain.errors import UserError

CONNECT_SECONDS = 10
WORKER_WAIT_SECONDS = 30


@contextmanager
def cluster_at(scheduler: str | None) -> Iterator[Workers | None]:
    """It connects first, so that a wrong address costs no work."""
    if scheduler is None:
        yield None
        return
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise UserError("--scheduler needs Dask. Install staymatch with the extra [cluster].") from error
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {scheduler}. Check the address, or leave it out.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
            client.run(collect_rarely)
        except (TimeoutError, ImportError) as error:
            raise UserError(f"The cluster has no worker with staymatch. Start one: dask worker {scheduler}") from error
        workers = Workers(client.get_executor(pure=False), sum(client.nthreads().values()), client.run)
        try:
            yield workers
        except (KilledWorker, CancelledError) as error:
            raise UserError(f"The cluster lost its work ({error!r}). Nothing was changed.") from error
