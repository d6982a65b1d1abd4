import click

from recommender.directory.cities import find_city
from recommender.directory.hotel_names import MAX_LIMIT, search_hotels
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json
from staymatch.terminal.found import print_hotels


@click.command("hotels")
@click.argument("name", nargs=-1, required=True)
@click.option("--city", help="Only hotels in this city.")
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=10, show_default=True)
@database_option
@json_option
def command(name: tuple[str, ...], city: str | None, limit: int, database: Database, as_json: bool) -> None:
    """Find hotels by NAME, whatever its accents, word order or typos, and show their ids."""
    with snapshot(database) as data:
        found = search_hotels(data, " ".join(name), find_city(data, city) if city else None, limit)
    print_json(found) if as_json else print_hotels(found)
