import click

from recommender.directory.inventory import status
from recommender.domain.answers import StoredJson
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, print_table, say

MISPLACED_SHOWN = 30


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
    dates = f", {found.first_review} to {found.last_review}" if found.last_review else ""
    say(f"{database}: {counted(found.reviews, 'review')} of {counted(found.hotels, 'hotel')}{dates}", bold=True)
    say("Cities: " + ", ".join(f"{city.name} ({city.hotels:,})" for city in found.cities), hang=2)
    say(f"Classifier: {found.classifier or 'the starter weights'}")
    say(f"Clustering: {found.clustering or 'the starter terms'}")
    if found.approximate:
        named = ", ".join(f"{hotel.name} (id {hotel.id})" for hotel in found.approximate[:MISPLACED_SHOWN])
        say(f"Approximate positions, which `staymatch locate` corrects: {named}", hang=2)
    say()
    say("Sources", bold=True)
    sources = ((source.id, source.name, f"{source.rows:,}", source.run_id) for source in found.sources)
    print_table(["Id", "Name", "Rows", "Run"], sources)
    say()
    say("Runs", bold=True)
    runs = ((run["id"], run["finished_at"].removesuffix("Z"), _what(run)) for run in found.runs)
    print_table(["Id", "Finished (UTC)", "What"], runs)


def _what(run: StoredJson) -> str:
    if run["action"] != "ingest":
        return str(run["action"]) + (f": {counted(run['removed'], 'review')}" if "removed" in run else "")
    counts = f"{run['added']:,} added, {counted(run['duplicates'], 'duplicate')}, {run['rejected']:,} rejected"
    return f"ingest {', '.join(run['files'])}: {counts}{', models fitted' if run['refit'] else ''}"
