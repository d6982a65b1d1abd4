"""The production WSGI server."""

import logging
from collections.abc import Callable
from contextlib import suppress

from waitress.server import create_server

from recommender.domain.errors import NoDataError, UserError
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.wishes.review_reader import ReviewReader
from webui.app import create_app
from webui.context import Tiles
from webui.hosting import Hosting

THREADS = 2  # requests are short and hold the interpreter, so more threads only get in each other's way
IN_MEMORY_BYTES = 500_000  # Waitress would write a larger request, and so a pasted review, to a temporary file


def serve(
    database: Database,
    host: str,
    port: int,
    tiles: Tiles | None,
    reader: ReviewReader,
    ready: Callable[[str], None],
    hosting: Hosting,
) -> None:
    """It keeps no access log, since a search's address can hold a position."""
    with suppress(NoDataError), snapshot(database):
        pass  # refuse a wrong --db now, not at the first visit
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    app = create_app(database, tiles, reader, hosting)
    try:
        server = create_server(
            app, host=host, port=port, threads=THREADS, ident="staymatch", max_request_body_size=IN_MEMORY_BYTES
        )
    except (OSError, ValueError) as error:
        raise UserError(f"Could not listen on {host} port {port}: {error}. Choose another --host or --port.") from error
    bound = getattr(server, "effective_port", port)
    ready(f"http://[{host}]:{bound}/" if ":" in host else f"http://{host}:{bound}/")
    server.run()
