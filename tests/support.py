"""Small real inputs and real commands, for every test to build on."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from staymatch.cli import main

ROOT = Path(__file__).parent.parent
STAYMATCH = [sys.executable, "-m", "staymatch"]


def review(hotel="Alder House", liked="", disliked="", **fields):
    """One row in a layout with every column."""
    row = {"hotel": hotel, "city": "London", "address": "", "lat": "", "lng": "", "date": "2024-06-15", "score": 8}
    return row | {"liked": liked, "disliked": disliked, "text": "", "tags": "", "nationality": ""} | fields


def reviews(count, hotel, liked="", disliked="", **fields):
    """As many different guests who wrote the same."""
    return [review(hotel, liked, disliked, nationality=f"Country {i}", **fields) for i in range(count)]


def write_csv(path, rows, **dialect):
    with path.open("w", newline="", encoding=dialect.pop("encoding", "utf-8")) as file:
        writer = csv.DictWriter(file, list(rows[0]), **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return path


def attempt(*args, stdin=None):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(arg) for arg in args], input=stdin, catch_exceptions=False)


def run(*args, stdin=None):
    result = attempt(*args, stdin=stdin)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def run_json(*args):
    return json.loads(run(*args, "--json"))


def refusal(*args):
    """The message with which a command refuses."""
    result = attempt(*args)
    assert result.exit_code != 0
    assert result.stdout == ""
    return " ".join(result.stderr[result.stderr.index("Error:") :].split())


def exported(what, db):
    return list(csv.DictReader(io.StringIO(run("export", what, "--db", db))))


def ranked(db, *args):
    return [hotel["name"] for hotel in run_json("recommend", "--db", db, *args)["results"]]


def require(found, what):
    """A developer may lack a program. CI may not."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


@contextmanager
def served(*args, command=STAYMATCH, **popen):
    """The address of a real server in its own process."""
    process = subprocess.Popen([*command, *map(str, args), "--port", "0"], stderr=subprocess.PIPE, text=True, **popen)
    try:
        said = []
        for line in process.stderr:
            said.append(line)
            if found := re.search(r"Serving on (\S+)/", line):
                yield found[1]
                return
        pytest.fail("The server did not start:\n" + "".join(said))
    finally:
        process.terminate()
        process.communicate()
