import click

from ingest.review_model import REVIEW_MODEL
from recommender.storage.database import Database
from staymatch.commands.options import database_option, site_options
from webui.context import Tiles
from webui.server import serve


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True)
@site_options
@database_option
def command(host: str, port: int, tiles: str, tiles_credit: str, database: Database) -> None:
    """Serve the site and the JSON API. A refresh appears without a restart."""
    serve(database, host, port, Tiles.parse(tiles, tiles_credit), REVIEW_MODEL, announce)


def announce(address: str) -> None:
    click.echo(f"Serving on {address} (Ctrl-C stops it)", err=True)
