import json
import os
import re
import subprocess
import sys

import pytest

from staymatch.cli import COMMANDS, main
from tests.support import ROOT, STAYMATCH, attempt, exported, refusal, review, run, run_json, write_csv


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "not a file"),
        (b"", "is empty"),
        (b"hotel,text\n", "no reviews"),
        (b"sku,price\n1,2\n", "does not look like reviews"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a CSV"),
        (b'[{"hotel": "Inn", "text": "cut', "could not be read as JSON"),
        (b"PK\x03\x04 broken", "damaged"),
        (b"hotel,text\n,Nice\n", "At line 2, it names no hotel"),
    ],
)
def test_a_bad_file_gets_one_message_and_changes_nothing(tmp_path, db, content, cause):
    if content is not None:
        (tmp_path / "input.csv").write_bytes(content)
    assert cause in refusal("ingest", tmp_path / "input.csv", "--db", db)
    assert not db.exists()


def test_progress_goes_to_standard_error_and_the_summary_to_standard_output(tmp_path, db):
    rows = [review(liked="Nice", date="soon"), review("", "Nice")]
    result = attempt("ingest", write_csv(tmp_path / "in.csv", rows), "--db", db)
    assert "Reading and counting opinions: 100%" in result.stderr
    for line in ("2 rows: 1 added, 0 duplicates, 1 rejected", "in.csv, line 3: it names no hotel", "without the date"):
        assert line in result.stdout


def test_a_dry_run_shows_the_reading_and_stores_nothing(tmp_path, db):
    path = write_csv(tmp_path / "in.csv", [{"Property": "Fern Inn", "Comments": "Nice bed", "Reply": "Thanks"}])
    shown = " ".join(run("ingest", path, "--dry-run", "--db", db).split())
    assert all(part in shown for part in ("hotel Property", "text Comments", "Not read: Reply", "text: Nice bed"))
    assert not db.exists()


def test_analyze_answers_each_line_in_order_without_a_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = ["Great staff, awful breakfast.", "", "odd \x0c \u2028 breaks", "😀" * 60_000, "The bed was okay"]
    answers = [json.loads(line) for line in run("analyze", stdin="\n".join(lines)).splitlines()]
    assert [[(o["aspect"], o["polarity"], o["quote"]) for o in answer["opinions"]] for answer in answers] == [
        [("staff", "positive", "Great staff"), ("breakfast", "negative", "awful breakfast")],
        [], [], [],
        [("bed", "neutral", "The bed was okay")],
    ]  # fmt: skip
    assert list(tmp_path.iterdir()) == []


def test_the_exported_scores_are_the_ones_that_rank(sample_db):
    rows = exported("scores", sample_db)
    assert list(rows[0])[:6] == ["hotel", "city", "aspect", "score", "praise", "complaints"]
    quiet = {row["hotel"]: float(row["score"]) for row in rows if row["aspect"] == "quiet" and row["city"] == "London"}
    results = run_json("recommend", "--city", "london", "--want", "quiet", "--limit", 500, "--db", sample_db)["results"]
    assert {hotel["name"]: hotel["match"] for hotel in results} == quiet


def test_the_database_comes_from_the_environment(sample_db, monkeypatch):
    monkeypatch.setenv("STAYMATCH_DB", f"sqlite:///{sample_db}")
    assert "sample.csv" in run("status")


def test_reading_a_missing_database_does_not_create_it(db):
    assert "staymatch ingest" in refusal("recommend", "--city", "Paris", "--db", db)
    assert not db.exists()


def test_a_closed_pipe_is_no_traceback(sample_db):
    with subprocess.Popen([*STAYMATCH, "export", "opinions", "--db", sample_db], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_terminal_that_lacks_a_letter_is_no_traceback(tmp_path):
    path = write_csv(tmp_path / "in.csv", [review(liked="Café 😀")])
    narrow = os.environ | {"PYTHONIOENCODING": "latin-1"}
    shown = subprocess.run([*STAYMATCH, "ingest", path, "--dry-run"], capture_output=True, env=narrow, check=True)
    assert "Café ?" in shown.stdout.decode("latin-1")


def test_serving_recommending_and_help_load_no_heavy_library(sample_db):
    code = f"""
import sys
import staymatch.commands.serve
from staymatch.cli import main
from recommender.storage.database import Database
from webui.app import create_app
main(["--help"], standalone_mode=False)
main(["recommend", "--city", "London", "--want", "quiet", "--db", {str(sample_db)!r}], standalone_mode=False)
client = create_app(Database({str(sample_db)!r}), None).test_client()
assert [client.get(path).status_code for path in ("/?want=quiet&q=+", "/hotels/1")] == [200, 200]
print({{"torch", "spacy", "sklearn", "pandas", "numpy", "onnxruntime"}} & set(sys.modules))
assert client.get("/api/v1/recommendations?city=London&q=quiet").json["wishes"]
print({{"torch", "spacy", "sklearn", "pandas"}} & set(sys.modules))"""
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.endswith("set()\nset()\n")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    manual = (ROOT / "docs" / "commands.md").read_text()
    assert f"staymatch {name}" in manual
    options = {option for parameter in main.get_command(None, name).params for option in parameter.opts}
    assert {option for option in options if option.startswith("--")} <= set(re.findall(r"--[a-z-]+", manual))
