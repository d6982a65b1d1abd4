from typing import Any

import click

from recommender.directory.inventory import status
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, print_table, say


@click.command("status")
@database_option
@json_option
def command(database: Database, as_json: bool) -> None:
    """Show the database's totals, sources and runs."""
    with snapshot(database) as data:
        found = status(data)
    if as_json:
        print_json(found)
        return
    dates = f", {found['first_review']} to {found['last_review']}" if found["last_review"] else ""
    say(f"{database}: {counted(found['reviews'], 'review')} of {counted(found['hotels'], 'hotel')}{dates}", bold=True)
    say("Cities: " + ", ".join(f"{city['name']} ({city['hotels']:,})" for city in found["cities"]), hang=2)
    say(f"Classifier: {found['classifier'] or 'the starter weights'}")
    say(f"Clustering: {found['clustering'] or 'the starter terms'}")
    if found["approximate"]:
        named = ", ".join(f"{hotel['name']} (id {hotel['id']})" for hotel in found["approximate"][:30])
        say(f"Approximate positions, which `staymatch locate` corrects: {named}", hang=2)
    say()
    say("Sources", bold=True)
    print_table(
        ["Id", "Name", "Rows", "Run"], ((s["id"], s["name"], f"{s['rows']:,}", s["run_id"]) for s in found["sources"])
    )
    say()
    say("Runs", bold=True)
    print_table(["Id", "Finished (UTC)", "What"], ((r["id"], r["finished_at"][:-1], _what(r)) for r in found["runs"]))


def _what(run: dict[str, Any]) -> str:
    if run["action"] != "ingest":
        return str(run["action"]) + (f": {counted(run['removed'], 'review')}" if "removed" in run else "")
    counts = f"{run['added']:,} added, {counted(run['duplicates'], 'duplicate')}, {run['rejected']:,} rejected"
    return f"ingest {', '.join(run['files'])}: {counts}{', models fitted' if run['refit'] else ''}"
