from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from ingest.review_model import REVIEW_MODEL
from recommender.storage.database import Database
from staymatch.commands.options import database_option
from webui.context import Tiles
from webui.hosting import Hosting
from webui.server import serve

_SITE_OPTIONS = (
    click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True),
    click.option(
        "--tiles",
        default="",
        envvar="STAYMATCH_TILES",
        metavar="URL",
        help="A tile server's address with {z}/{x}/{y}, or 'none'. Default: OpenStreetMap.",
    ),
    click.option(
        "--tiles-credit",
        default="",
        envvar="STAYMATCH_TILES_CREDIT",
        metavar="TEXT",
        help="Who to credit for the tiles, where that is not OpenStreetMap alone.",
    ),
    click.option(
        "--photo-host",
        multiple=True,
        envvar="STAYMATCH_PHOTO_HOSTS",
        metavar="HOST",
        help="A host whose photos may be shown, such as *.example.org. It sees each visitor's address. Default: none.",
    ),
    click.option(
        "--api-origin",
        multiple=True,
        envvar="STAYMATCH_API_ORIGINS",
        metavar="URL",
        help="A site whose pages may call the API, or '*' for any. Default: none.",
    ),
    click.option(
        "--public-url",
        default="",
        envvar="STAYMATCH_PUBLIC_URL",
        metavar="URL",
        help="The address that visitors use, for the sitemap and link previews.",
    ),
)


def site_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `port`, `tiles` and `hosting`."""

    @wraps(command)
    def gather(
        tiles: str, tiles_credit: str, photo_host: list[str], api_origin: list[str], public_url: str, **others: Any
    ) -> None:
        hosting = Hosting.parse(public_url, photo_host, api_origin)
        command(tiles=Tiles.parse(tiles, tiles_credit), hosting=hosting, **others)

    for option in reversed(_SITE_OPTIONS):
        option(gather)
    return gather


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True)
@site_options
@database_option
def command(host: str, port: int, tiles: Tiles | None, hosting: Hosting, database: Database) -> None:
    """Serve the site and the JSON API. A refresh appears without a restart."""
    serve(database, host, port, tiles, REVIEW_MODEL, announce, hosting)


def announce(address: str) -> None:
    click.echo(f"Serving on {address} (Ctrl-C stops it)", err=True)
