"""A real scheduler and real workers give the results of a plain run, though one of them is killed midway."""

import json
import os
import signal
import subprocess

import pytest

from benchmarks.cluster import local_cluster
from ingest.cluster import staging
from ingest.cluster.kept_in_table import SCHEMA as KEPT_SCHEMA
from recommender.storage.database import Database
from tests.postgres import new_database
from tests.support import STAYMATCH, attempt, exported, review, reviews, run_json, write_csv

pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """Each of two tests kills a worker."""
    with local_cluster(workers=3, folder=tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def postgres(postgres_server):
    return new_database(postgres_server)


def sql(db, statement):
    with Database(db).writing() as connection:
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def test_a_cluster_that_loses_a_worker_gives_the_same_scores(cluster, sample_file, sample_db, any_db):
    command = [*STAYMATCH, "ingest", sample_file, "--scheduler", cluster.address, "--db", any_db, "--json"]
    with subprocess.Popen(list(map(os.fspath, command)), stdout=-1, stderr=-1, text=True) as ingest:
        assert any(line.startswith("Reading and counting") for line in ingest.stderr)
        while not cluster.kill_a_busy_worker():
            assert ingest.poll() is None, "no batch reached the cluster"
        printed, said = ingest.communicate(timeout=300)
    assert ingest.returncode == 0, said
    assert ("Publishing" in said) == isinstance(any_db, str)
    assert json.loads(printed)["reviews"] == len(exported("reviews", sample_db))
    assert exported("scores", any_db) == exported("scores", sample_db)
    search = "reviews", "breakfast", "--city", "London", "--db"
    assert run_json(*search, any_db)["total"] == run_json(*search, sample_db)["total"] > 0


def test_staging_keeps_what_was_there_and_tallies_as_a_plain_run(cluster, postgres, db, add, tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.sources.reviews.ROWS_AT_ONCE", 1)
    first = [*reviews(3, "Alder House", "Great bed"), review("Alder House", "Lovely staff")]
    more = [*first[:2], review("Alder House", "Lovely staff", tags="Couple"), review("No Inn", score="")]
    more += [*[review("Birch Lodge")] * 2, *[review("Birch Lodge", "Noisy", date="soon", nationality="Peru")] * 2]
    more += [review(f"Inn of {city}", "Nice", city=city) for city in ("Rome", "Oslo")]
    add(db, first)
    add(postgres, first)
    sql(postgres, "GRANT SELECT ON scores TO PUBLIC")
    file = write_csv(tmp_path / "more.csv", more)
    plain = run_json("ingest", file, "--refit", "--db", db)
    assert run_json("ingest", file, "--refit", "--scheduler", cluster.address, "--db", postgres) == plain
    assert (plain["added"], plain["duplicates"], plain["rejected"], plain["updated"]) == (5, 4, 1, 1)
    assert plain["changes"]
    assert exported("scores", postgres) == exported("scores", db)
    assert sql(postgres, "SELECT has_table_privilege('public', 'scores', 'SELECT')") == [(True,)]
    assert run_json("remove", "--source", "more.csv", "--db", postgres)["reviews"] == 4


def test_an_interrupted_run_publishes_nothing_and_reads_nothing_twice(cluster, postgres, db, tmp_path, monkeypatch):
    rows = [row for city in ("Rome", "Oslo") for row in reviews(5, f"Inn of {city}", "Great bed", "Noisy", city=city)]
    file = write_csv(tmp_path / "stays.csv", rows)
    command = "ingest", file, "--scheduler", cluster.address, "--db", postgres

    def stopped_before_publishing():
        """Gives the transactions in which the kept reading was written."""
        with monkeypatch.context() as patch:
            patch.setattr(staging, "swap_in", lambda live: signal.default_int_handler(signal.SIGINT, None))
            assert attempt(*command).exit_code == 130
        assert sql(postgres, "TABLE reviews") == []
        return sql(postgres, f"SELECT batch, xmin::text FROM {KEPT_SCHEMA}.findings ORDER BY batch")

    kept = stopped_before_publishing()
    assert len(kept) == 2
    assert stopped_before_publishing() == kept
    assert run_json(*command) == run_json("ingest", file, "--db", db)
    for what in ("opinions", "scores"):
        assert exported(what, postgres) == exported(what, db)
    assert sql(postgres, f"SELECT to_regnamespace('{KEPT_SCHEMA}')") == [(None,)]


def test_an_operators_view_survives_because_the_tables_are_not_replaced(cluster, postgres, add):
    add(postgres, reviews(3, "Alder House", "Great bed"))
    sql(postgres, "CREATE VIEW named AS SELECT name FROM hotels")
    done = attempt("ingest", "--refit", "--scheduler", cluster.address, "--db", postgres)
    assert done.exit_code == 0
    assert "only read and count, because views" in done.stderr
    assert sql(postgres, "TABLE named") == [("Alder House",)]
