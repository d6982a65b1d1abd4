import click

from ingest.corrections import merge_hotels
from recommender.storage.database import Database
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json
from staymatch.terminal.summary import print_merger


@click.command("merge")
@click.argument("hotel")
@click.argument("other")
@database_option
@json_option
def command(hotel: str, other: str, database: Database, as_json: bool) -> None:
    """Make OTHER part of HOTEL, for good. HOTEL keeps its name and id, and links to either keep working.

    Each is a name or an id. OTHER can also be a doubtful listing, as `status` shows it: listed:12.
    """
    with progress_bars() as progress:
        merger = merge_hotels(database, hotel, other, progress)
    print_json(merger) if as_json else print_merger(merger)
