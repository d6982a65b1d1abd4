import sys
from collections.abc import Iterable
from pathlib import Path

import click
from click.core import ParameterSource

from ingest.loose_texts import TEXTS_AT_ONCE, analyze_texts, best_models
from ingest.sources.inputs import read_lines
from ingest.sources.options import ReadOptions
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from staymatch.commands.options import FILE, database_option, json_option, reading_options
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json, print_table, say
from staymatch.terminal.summary import print_problems


@click.command("analyze")
@click.argument("file", type=FILE, required=False)
@click.option("--html", type=FILE, metavar="OUT", help="Write the summary of FILE as a page.")
@reading_options
@database_option
@json_option
def command(file: Path | None, html: Path | None, options: ReadOptions, database: Database, as_json: bool) -> None:
    """Find opinions, and store nothing.

    With one text a line, on standard input or in a .txt FILE, it prints one line of JSON for each. With a
    spreadsheet of one hotel's reviews, it sums them up for the owner.
    """
    file = None if file == Path("-") else file
    if file and (html or file.suffix.lower() != ".txt"):
        _summarise(file, html, options, as_json)
    elif html:
        raise click.UsageError("--html needs a FILE of one hotel's reviews.")
    else:
        _answer_each_line(file, database, options.encoding)


def _answer_each_line(file: Path | None, database: Database, encoding: str | None) -> None:
    is_database_named = click.get_current_context().get_parameter_source("database") is not ParameterSource.DEFAULT
    models = best_models(database, is_required=is_database_named)
    stdin = sys.stdin.buffer
    typed = (line.decode(encoding or "utf-8-sig", "replace") for line in stdin)
    lines: Iterable[str] = read_lines(file, encoding) if file else typed
    is_typed = not file and stdin.isatty()
    for answer in analyze_texts((line.rstrip("\r\n") for line in lines), models, 1 if is_typed else TEXTS_AT_ONCE):
        print_json(answer.as_json())


def _summarise(file: Path, html: Path | None, options: ReadOptions, as_json: bool) -> None:
    from staymatch.analysis.owner import summarise_hotel
    from staymatch.analysis.pages import check_output

    if html:
        check_output(html, file)
    with progress_bars() as progress:
        summary = summarise_hotel(file, options, progress, html)
    if as_json:
        print_json(summary)
        return
    say(f"{summary.hotel.name}: {counted(summary.hotel.reviews, 'review')}", bold=True)
    print_problems(summary.intake)
    say(summary.summary)
    rows = (
        [aspect.label, f"{aspect.score:.1f}", aspect.praise, aspect.neutral, aspect.complaints]
        for aspect in summary.aspects
    )
    print_table(["Aspect", "Rating", "Praise", "Neutral", "Complaints"], rows)
    if summary.fix_first:
        say("Fix first: " + "; ".join(f"{fix.label} ({counted(fix.complaints, 'guest')})" for fix in summary.fix_first))
    if most := summary.passed_over:
        say(f"{most.label} drew the most complaints, but no one thing in it is among the first to fix.")
    if html:
        say(f"Wrote {html}")
