"""A pool and a cluster give the same scores as one process."""

import subprocess
import sys
from contextlib import ExitStack

import pytest

from ingest.workers import pool
from ingest.workers.pool import Workers, local_workers
from tests.postgres import free_port
from tests.support import STAYMATCH, exported, refusal, run


def test_a_small_file_starts_no_pool():
    with local_workers(500) as workers:
        assert workers.executor is None


def test_few_batches_are_in_flight_and_results_keep_their_order():
    from concurrent.futures import ThreadPoolExecutor

    taken = []
    with ThreadPoolExecutor(2) as pool:
        results = Workers(pool, 2).map(pow, (taken.append(n) or n for n in range(100)), 2)
        assert (next(results), len(taken)) == (0, 5)
        assert list(results) == [n * n for n in range(1, 100)]


def test_one_process_gives_the_same_scores_as_a_pool(sample_file, sample_db, db, monkeypatch):
    monkeypatch.setattr(pool, "POOL_FROM_REVIEWS", 1_000_000)
    run("ingest", sample_file, "--db", db)
    assert exported("scores", db) == exported("scores", sample_db)


def test_a_cluster_that_loses_a_worker_gives_the_same_scores(sample_file, sample_db, db, tmp_path):
    distributed = pytest.importorskip("distributed")
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as running:

        def start(*command, **options):
            process = running.enter_context(subprocess.Popen(list(map(str, command)), cwd=tmp_path, **options))
            running.callback(process.kill)
            return process

        dask = sys.executable, "-m", "dask"
        on_loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        start(*dask, "scheduler", "--port", port, *on_loopback)
        workers = [start(*dask, "worker", address, "--nthreads", 1, "--no-nanny", *on_loopback) for _ in range(2)]
        client = running.enter_context(distributed.Client(address, timeout=60))
        client.wait_for_workers(2, timeout=60)

        ingest = start(*STAYMATCH, "ingest", sample_file, "--scheduler", address, "--db", db, stderr=-1, text=True)
        assert any(line.startswith("Reading and counting") for line in ingest.stderr)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert ingest.poll() is None, "no batch reached the cluster"
        pid = client.run(lambda: __import__("os").getpid(), workers=busy[:1])[busy[0]]
        next(worker for worker in workers if worker.pid == pid).kill()
        assert ingest.wait(120) == 0, ingest.stderr.read()
        assert len(client.nthreads()) == 1
    assert exported("scores", db) == exported("scores", sample_db)


def test_a_scheduler_that_is_not_there(sample_file, db, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("ingest.workers.dask_cluster.CONNECT_SECONDS", 0.5)
    assert "No Dask scheduler" in refusal("ingest", sample_file, "--scheduler", f"127.0.0.1:{free_port()}", "--db", db)
    assert not db.exists()
