import click

from recommender.directory.inventory import Status, status
from recommender.directory.near_matches import NearMatch
from recommender.domain.answers import StoredJson
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, print_table, say

MISPLACED_SHOWN = 30
NEAR_MATCHES_SHOWN = 15


@click.command("status")
@click.option("--all", "show_all", is_flag=True, help="List every near match, and not only the first few.")
@database_option
@json_option
def command(show_all: bool, database: Database, as_json: bool) -> None:
    """Show the database's totals, near matches, sources and runs."""
    with snapshot(database, or_only_listings=True) as data:
        found = status(data)
    if as_json:
        print_json(found)
        return
    dates = f", {found.first_review} to {found.last_review}" if found.last_review else ""
    say(f"{database}: {counted(found.reviews, 'review')} of {counted(found.hotels, 'hotel')}{dates}", bold=True)
    if found.hotels:
        say("Cities: " + ", ".join(f"{city.name} ({city.hotels:,})" for city in found.cities), hang=2)
        say(f"Classifier: {found.classifier or 'the starter weights'}")
        say(f"Clustering: {found.clustering or 'the starter terms'}")
    _print_listings(found)
    if found.approximate:
        named = ", ".join(f"{hotel.name} (id {hotel.id})" for hotel in found.approximate[:MISPLACED_SHOWN])
        say(f"Approximate positions, which `staymatch locate` corrects: {named}", hang=2)
    shown = None if show_all else NEAR_MATCHES_SHOWN
    _print_near_matches("Hotels that may be one", found.near_matches, "id", shown)
    _print_near_matches("Listed hotels that were left out as doubtful", found.doubtful_listings, "listed", shown)
    say()
    say("Sources", bold=True)
    sources = ((source.id, source.name, f"{source.rows:,}", source.run_id) for source in found.sources)
    print_table(["Id", "Name", "Rows", "Run"], sources)
    say()
    say("Runs", bold=True)
    runs = ((run["id"], run["finished_at"].removesuffix("Z"), _what(run)) for run in found.runs)
    print_table(["Id", "Finished (UTC)", "What"], runs)


def _print_listings(found: Status) -> None:
    if found.priced:
        say(f"Prices: for {counted(found.priced, 'hotel')}")
    if found.listed_without_reviews:
        say(f"Listed, and kept until they have reviews: {counted(found.listed_without_reviews, 'hotel')}")


def _print_near_matches(heading: str, matches: list[NearMatch], kind_of_other: str, shown: int | None) -> None:
    if not matches:
        return
    say()
    say(f"{heading}: {len(matches):,}", bold=True)
    for match in matches[:shown]:
        say(f"id:{match.hotel.id} {match.hotel.name} ({match.hotel.place})", indent=2, hang=4)
        say(f"{kind_of_other}:{match.other.id} {match.other.name} ({match.other.place})", indent=4, hang=2)
    if shown and len(matches) > shown:
        say(f"... and {len(matches) - shown:,} more, which --all lists.", indent=2)
    say(f"If a pair is one hotel, `staymatch merge id:N {kind_of_other}:M` settles it.", indent=2, dim=True)


def _what(run: StoredJson) -> str:
    if run["action"] != "ingest":
        return str(run["action"]) + (f": {counted(run['removed'], 'review')}" if "removed" in run else "")
    counts = f"{run['added']:,} added, {counted(run['duplicates'], 'duplicate')}, {run['rejected']:,} rejected"
    return f"ingest {', '.join(run['files'])}: {counts}{', models fitted' if run['refit'] else ''}"
