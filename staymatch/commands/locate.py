import click

from ingest.corrections import move_hotel
from ingest.progress import Progress
from recommender.domain.geometry import Point
from recommender.storage.database import Database
from staymatch.commands.options import database_option
from staymatch.terminal.console import say


@click.command("locate")
@click.argument("hotel")
@click.option("--at", "position", metavar="LAT,LNG", required=True, help="Where it really is.")
@database_option
def command(hotel: str, position: str, database: Database) -> None:
    """Correct the position of HOTEL, given by name or id. Later files do not move it back."""
    correction = move_hotel(database, hotel, Point.parse(position), Progress())
    say(f"Done: {correction.action} to {position}.")
