import click

from recommender.directory.needs import NOT_READ, Needs, all_needs
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, print_table, say


@click.command("needs")
@database_option
@json_option
def command(database: Database, as_json: bool) -> None:
    """Show the things that a hotel can have or lack. --want and --must take their ids. --json has their words too."""
    with snapshot(database) as data:
        needs = list(all_needs(data).values())
    if as_json:
        print_json(Needs(needs))
    elif needs:
        print_table(["Id", "Label", "Group"], ([need.id, need.label, need.group] for need in needs))
    else:
        say(NOT_READ)
