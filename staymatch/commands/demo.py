import threading
import webbrowser

import click

from ingest.review_model import REVIEW_MODEL
from ingest.sources.sample.demo import demo_database
from staymatch.commands.serve import announce, site_options
from staymatch.terminal.bars import progress_bars
from webui.context import Tiles
from webui.hosting import Hosting
from webui.server import serve


@click.command("demo")
@click.option("--no-browser", is_flag=True, help="Do not open the site in a browser.")
@site_options
def command(no_browser: bool, port: int, tiles: Tiles | None, hosting: Hosting) -> None:
    """Ingest a built-in sample of invented hotels into a database of its own, and serve it."""
    with progress_bars() as progress:
        database = demo_database(progress)
    click.echo(f"The demo's database is {database}. For real hotels, run `staymatch ingest --kaggle`.", err=True)

    def ready(address: str) -> None:
        announce(address)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(database, "127.0.0.1", port, tiles, REVIEW_MODEL, ready, hosting)
