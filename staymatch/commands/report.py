from pathlib import Path

import click

from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.analysis.pages import check_output
from staymatch.analysis.report.build import report_numbers, write_report
from staymatch.commands.options import FILE, database_option, json_option
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json, say


@click.command("report")
@click.option("--html", "--out", "out", type=FILE, help="Default: staymatch-report.html, or no file with --json.")
@database_option
@json_option
def command(out: Path | None, database: Database, as_json: bool) -> None:
    """Write one self-contained HTML file on the data, the classifiers and the aspects."""
    out = out or (None if as_json else Path("staymatch-report.html"))
    if out:
        check_output(out, database.path)
    with snapshot(database) as data, progress_bars() as progress:
        numbers = report_numbers(data, progress)
        if out:
            write_report(data, numbers, out, progress)
    print_json(numbers) if as_json else say(f"Wrote {out}")
