"""A limit on the size of files stands in for a full disk."""

import os
import resource
import stat
import subprocess
from contextlib import contextmanager

import pytest

from recommender.domain.errors import UserError
from recommender.storage.files import write_file
from staymatch.analysis.pages import write_page
from tests.support import STAYMATCH, review, reviews, write_csv


@contextmanager
def files_limited_to(size):
    usual, ceiling = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, ceiling))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (usual, ceiling))


def failure(*args, room, stdout=subprocess.DEVNULL, **variables):
    """The last line of standard error, from a command that cannot make a file larger than `room`."""
    with files_limited_to(room):
        # Under the limit, Python would cache bytecode that is cut short.
        env = os.environ | variables | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": ""}
        done = subprocess.run([*STAYMATCH, *args], stdout=stdout, stderr=subprocess.PIPE, text=True, env=env)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr.splitlines()[-1]


@pytest.mark.parametrize("command", [["--help"], ["status", "--json"], ["export", "reviews"]])
def test_a_full_standard_output(db, add, tmp_path, command):
    add(db, reviews(300, "Fern Inn", "Nice bed"))
    room, output = 100_000, tmp_path / "output"
    output.write_bytes(bytes(room))
    with output.open("ab") as full:
        message = failure(*command, room=room, stdout=full, STAYMATCH_DB=str(db))
    assert message.startswith("Error:")
    assert "output" in message


@pytest.mark.parametrize("room", [0, 10_000])
def test_a_full_temporary_folder_in_the_demo(tmp_path, room):
    assert "temporary folder" in failure("demo", "--no-browser", room=room, XDG_CACHE_HOME=str(tmp_path))


def test_a_full_temporary_folder_in_an_owners_summary(tmp_path):
    path = write_csv(tmp_path / "mine.csv", [review(liked="Nice bed")])
    assert "disk space" in failure("analyze", path, room=10_000)


def test_a_page_that_cannot_be_written_leaves_the_old_one(tmp_path):
    page = tmp_path / "report.html"
    page.write_text("The old report")
    with pytest.raises(UserError, match=r"Could not write .*report\.html"), files_limited_to(100):
        write_page(page, "page.html")
    assert page.read_text() == "The old report"
    assert list(tmp_path.iterdir()) == [page]


def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    page, link = tmp_path / "report.html", tmp_path / "latest.html"
    page.touch(0o600)
    link.symlink_to(page)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (page.read_bytes(), stat.S_IMODE(page.stat().st_mode)) == (b"new", 0o600)
