"""The noun finder that starts while a large first file is checked."""

import multiprocessing
import os
import signal

import pytest

from ingest import head_start
from recommender.domain.errors import UserError
from recommender.storage.database import Database
from tests.support import exported, run


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(head_start, "WORTH_IT_FROM_BYTES", 1)


def test_it_gives_the_same_scores(any_size, sample_file, sample_db, db):
    run("ingest", sample_file, "--db", db)
    assert exported("scores", db) == exported("scores", sample_db)


def test_a_small_file_starts_none(sample_file, db):
    with head_start.early_noun_finder([sample_file], Database(db)) as finder:
        assert finder is None


def test_a_refresh_starts_none(any_size, sample_file, sample_db):
    with head_start.early_noun_finder([sample_file], Database(sample_db)) as finder:
        assert finder is None


@pytest.mark.skipif(os.cpu_count() == 1, reason="one core starts no worker")
def test_a_refusal_ends_it_and_no_other_process(any_size, sample_file, db):
    other = multiprocessing.get_context("spawn").Process(target=signal.pause, daemon=True)
    other.start()
    before = set(multiprocessing.active_children())
    with pytest.raises(UserError, match="No reviews"), head_start.early_noun_finder([sample_file], Database(db)):
        [loading] = set(multiprocessing.active_children()) - before
        raise UserError("No reviews.")
    assert loading.exitcode == -signal.SIGTERM
    assert other.is_alive()
    other.terminate()
