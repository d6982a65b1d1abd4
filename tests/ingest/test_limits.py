"""Input past a limit is refused with its cause, by a process that may not use much memory."""

import gzip
import resource
import subprocess
import sys
import zipfile

import pytest

from tests.support import STAYMATCH

MB = 1 << 20


def gzip_bomb(path):
    path.write_bytes(gzip.compress(b"hotel,text\n") + gzip.compress(b"Inn,Nice\n" * MB) * 300)


def zip_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("reviews.csv", "w") as member:
        for _ in range(300):
            member.write(b"\n" * MB)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory cap")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (gzip_bomb, "unpacks to more than"),
        (zip_bomb, "unpacks to more than 256 MB"),
        (lambda path: path.write_bytes(gzip.compress(b"hotel,text\nInn," + b"a" * 100 * MB, 1)), "longer than 2 MB"),
        (lambda path: path.write_text("[" * 100_000), "more than 32 levels"),
        (
            lambda path: path.write_text('{"hotel": "Inn", "text": "Nice", "a":' * 40 + "1" + "}" * 40),
            "more than 32 levels",
        ),
        (lambda path: path.write_text("hotel,text" + ",x" * 5000 + "\nInn,Nice\n"), "more than 2,000 columns"),
    ],
)
def test_past_a_limit(tmp_path, db, make, cause):
    make(tmp_path / "input")
    done = subprocess.run(
        [*STAYMATCH, "ingest", tmp_path / "input", "--db", db],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (400 * MB, 400 * MB)),
    )
    assert done.returncode == 1
    assert cause in done.stderr
    assert not db.exists()
