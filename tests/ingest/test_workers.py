"""A pool gives the same scores as one process."""

import pytest

from ingest.sources.reviews import ROWS_AT_ONCE
from ingest.store import marked_batches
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


def test_a_file_parsed_in_another_process_gives_the_same_batches(tmp_path, monkeypatch):
    rows = [*reviews(ROWS_AT_ONCE, "Fern Inn", "Great bed"), review("", "No hotel"), review("Birch Lodge", "Kind")]
    [file] = opened(write_csv(tmp_path / "long.csv", [*rows, review("Fern Inn", "Quiet")])).reviews
    here, apart, answers = [], [], {"Fern Inn": 7, "Birch Lodge": "it fits two hotels"}
    marked_batches.mark_batches(file, lambda facts: answers[facts.name], here.append)
    monkeypatch.setattr(marked_batches, "APART_FROM_ROWS", 1)
    marked_batches.mark_batches(file, lambda facts: answers[facts.name], apart.append)
    assert apart == here
    assert [(batch.rows, batch.tally.rejected) for batch in apart] == [(ROWS_AT_ONCE, 0), (3, 2)]
    assert (apart[1].reviews.hotel_ids, apart[1].reviews.copies["liked"]) == ([7], ["Quiet"])


def test_rows_with_huge_unread_cells_come_in_smaller_batches(tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.sources.reviews.CHARACTERS_AT_ONCE", 100_000)
    rows = reviews(25, "Fern Inn", "Great bed")
    [plain] = opened(write_csv(tmp_path / "plain.csv", rows)).reviews
    [heavy] = opened(write_csv(tmp_path / "heavy.csv", [row | {"etag": "0" * 10_000} for row in rows])).reviews
    assert [batch.rows for batch in plain.batches()] == [25]
    assert [batch.rows for batch in heavy.batches()] == [10, 10, 5]


def test_a_scheduler_that_is_not_there(sample_file, db, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("ingest.workers.dask_cluster.CONNECT_SECONDS", 0.5)
    assert "No Dask scheduler" in refusal("ingest", sample_file, "--scheduler", f"127.0.0.1:{free_port()}", "--db", db)
    assert not db.exists()
