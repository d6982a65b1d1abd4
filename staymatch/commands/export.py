import click

from recommender.directory.exports import EXPORTS, export
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option


@click.command("export")
@click.argument("what", type=click.Choice(list(EXPORTS)))
@database_option
def command(what: str, database: Database) -> None:
    """Write the scores, the needs, the cleaned reviews or their opinions to standard output, as CSV in UTF-8."""
    with snapshot(database) as data, click.open_file("-", "w", encoding="utf-8") as out:
        export(data, what, out)
        out.flush()
