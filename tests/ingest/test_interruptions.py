"""Real processes, stopped at the worst moments. The data that was there stays whole and served."""

import gzip
import json
import resource
import signal
import subprocess
import threading
import urllib.request
from contextlib import contextmanager

import pytest

from tests.support import STAYMATCH, exported, refusal, reviews, run_json, served, write_csv

BEFORE = reviews(30, "Alder House", "Great bed")
STAGES = ["Checking files", "Storing reviews", "Reading a sample", "Labelling clauses", "Training classifiers",
          "Extracting and embedding", "Reading and counting", "Scoring hotels"]  # fmt: skip


@pytest.fixture
def more(tmp_path):
    """Enough to make every stage take a moment, with too few nouns to load the embedding model."""
    rows = [row for n in range(150) for row in reviews(40, f"Inn {n}", f"Lovely staff. Bed {n} was great", "Noisy")]
    return write_csv(tmp_path / "more.csv", rows)


@contextmanager
def paused_at(stage, *args, **popen):
    """An ingest that is frozen as the stage begins."""
    process = subprocess.Popen([*STAYMATCH, "ingest", *map(str, args)], stderr=subprocess.PIPE, text=True, **popen)
    try:
        assert any(line.startswith(stage) for line in process.stderr), f"it never reached {stage}"
        process.send_signal(signal.SIGSTOP)
        yield process
    finally:
        process.kill()
        process.communicate()


@contextmanager
def polling(address):
    """The hotel counts that a visitor sees meanwhile. Any error ends up in the list too."""
    seen, done = [], threading.Event()

    def poll():
        while True:
            is_last = done.wait(0.05)
            try:
                with urllib.request.urlopen(f"{address}/api/v1/recommendations?city=London&want=bed") as answer:
                    seen.append(json.load(answer)["total"])
            except OSError as error:
                seen.append(error)
            if is_last:
                return

    thread = threading.Thread(target=poll)
    thread.start()
    try:
        yield seen
    finally:
        done.set()
        thread.join()


def test_killed_at_each_stage_while_the_site_is_serving(any_db, add, more):
    add(any_db, BEFORE)
    before = exported("scores", any_db)
    with served("serve", "--db", any_db) as address, polling(address) as seen:
        for stage in STAGES:
            with paused_at(stage, more, "--db", any_db):
                pass
            assert exported("scores", any_db) == before, stage
        assert run_json("ingest", more, "--db", any_db)["added"] == 6000
    assert set(seen) == {1, 151}
    assert seen == sorted(seen)


def test_ctrl_c(any_db, add, more):
    add(any_db, BEFORE)
    with paused_at(
        "Storing reviews", more, "--db", any_db, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGCONT)
        said = process.stderr.read()
        assert process.wait() == 130
        assert "Stopped" in said
        assert "Traceback" not in said
    assert add(any_db, reviews(1, "Birch Lodge", "Nice"))["reviews"] == 31


def test_a_second_ingest_is_turned_away_and_the_first_finishes(any_db, add, more):
    add(any_db, BEFORE)
    with paused_at("Reading and counting", more, "--db", any_db) as first:
        assert "Another staymatch command is writing" in refusal("ingest", more, "--db", any_db)
        first.send_signal(signal.SIGCONT)
        assert first.wait() == 0
    assert run_json("ingest", more, "--db", any_db)["duplicates"] == 6000


def test_a_full_disk(db, add, more):
    add(db, BEFORE)
    before = exported("scores", db)
    done = subprocess.run(
        [*STAYMATCH, "ingest", more, "--db", db],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),  # writes past this fail
    )
    assert done.returncode == 1
    assert "disk space" in done.stderr
    assert "Traceback" not in done.stderr
    assert exported("scores", db) == before
    assert run_json("ingest", more, "--db", db)["added"] == 6000


@pytest.mark.parametrize("spoilt", [lambda packed: packed[:-200], lambda packed: packed[:10] + b"\xff" + packed[11:]])
def test_a_truncated_or_damaged_gzip(db, add, more, tmp_path, spoilt):
    add(db, BEFORE)
    stored = db.read_bytes()
    (tmp_path / "cut.csv.gz").write_bytes(spoilt(gzip.compress(more.read_bytes())))
    assert "cut short" in refusal("ingest", more, tmp_path / "cut.csv.gz", "--db", db)
    assert db.read_bytes() == stored
