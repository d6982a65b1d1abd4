import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ingest.reading.loose_texts import analyze_texts, best_models
from ingest.sources.inputs import read_lines
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from staymatch.commands.options import FILE, database_option, json_option, read_options, reading_options
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json, print_table, say
from staymatch.terminal.summary import print_problems


@click.command("analyze")
@click.argument("file", type=FILE, required=False)
@click.option("--html", type=FILE, metavar="OUT", help="Write the summary of FILE as a page.")
@reading_options
@database_option
@json_option
def command(file: Path | None, html: Path | None, database: Database, as_json: bool, **reading: Any) -> None:
    """Find opinions, and store nothing.

    With one text a line, on standard input or in a .txt FILE, it prints one line of JSON for each. With a
    spreadsheet of one hotel's reviews, it sums them up for the owner.
    """
    file = None if file == Path("-") else file
    if file and (html or file.suffix.lower() != ".txt"):
        _summarise(file, html, as_json, reading)
        return
    if html:
        raise click.UsageError("--html needs a FILE of one hotel's reviews.")
    models = best_models(
        database, click.get_current_context().get_parameter_source("database") is not ParameterSource.DEFAULT
    )
    stdin = sys.stdin.buffer
    lines: Iterable[str] = read_lines(file) if file else (line.decode("utf-8-sig", "replace") for line in stdin)
    is_typed = not file and stdin.isatty()
    for answer in analyze_texts((line.rstrip("\r\n") for line in lines), models, 1 if is_typed else 500):
        print_json(answer)


def _summarise(file: Path, html: Path | None, as_json: bool, reading: dict[str, Any]) -> None:
    from staymatch.analysis.owner import summarise_hotel, write_summary
    from staymatch.analysis.pages import check_output

    if html:
        check_output(html, file)
    with progress_bars() as progress:
        summary = summarise_hotel(file, read_options(reading), progress)
    if html:
        write_summary(summary, html)
    if as_json:
        print_json(summary)
        return
    say(f"{summary['hotel']['name']}: {counted(summary['hotel']['reviews'], 'review')}", bold=True)
    print_problems(summary["intake"])
    rows = ([a["label"], f"{a['score']:.1f}", a["praise"], a["neutral"], a["complaints"]] for a in summary["aspects"])
    print_table(["Aspect", "Rating", "Praise", "Neutral", "Complaints"], rows)
    if summary["fix_first"]:
        say("Fix first: " + ", ".join(fix["label"] for fix in summary["fix_first"]))
    if html:
        say(f"Wrote {html}")
