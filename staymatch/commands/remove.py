import click

from ingest.corrections import remove_hotel, remove_source
from recommender.storage.database import Database
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json
from staymatch.terminal.summary import print_removal


@click.command("remove")
@click.option("--source", metavar="NAME|ID", help="A file that `status` lists. Reviews that another file held stay.")
@click.option("--hotel", metavar="NAME|ID", help="A hotel, with all its reviews.")
@database_option
@json_option
def command(source: str | None, hotel: str | None, database: Database, as_json: bool) -> None:
    """Take a source or a hotel out of the database, and score again."""
    if bool(source) == bool(hotel):
        raise click.UsageError("Give either --source or --hotel.")
    with progress_bars() as progress:
        removal = remove_source(database, source, progress) if source else remove_hotel(database, hotel or "", progress)
    if as_json:
        print_json(removal)
    else:
        print_removal(removal)
