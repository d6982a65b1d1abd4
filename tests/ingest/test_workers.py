"""A pool gives the same scores as one process."""

import pytest

from ingest.sources import ahead
from ingest.sources.fields import Review
from ingest.sources.rows import Rejection
from ingest.workers import pool
from ingest.workers.pool import Workers, local_workers
from tests.files import opened
from tests.postgres import free_port
from tests.support import exported, refusal, review, reviews, run, write_csv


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


def test_a_file_parsed_in_another_process_gives_the_same_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(ahead, "AHEAD_FROM_ROWS", 1)
    rows = [*reviews(1_100, "Fern Inn", "Great bed"), review("", "No hotel"), review("Birch Lodge", "Kind staff")]
    [file] = opened(write_csv(tmp_path / "long.csv", rows)).reviews
    with ahead.parsed_batches(file, 500) as batches:
        parsed = list(batches)
    assert parsed == list(pool.batched(file, 500))
    assert [type(row) for row in parsed[-1][-2:]] == [Rejection, Review]


def test_a_scheduler_that_is_not_there(sample_file, db, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("ingest.workers.dask_cluster.CONNECT_SECONDS", 0.5)
    assert "No Dask scheduler" in refusal("ingest", sample_file, "--scheduler", f"127.0.0.1:{free_port()}", "--db", db)
    assert not db.exists()
