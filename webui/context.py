"""What a request can reach: the site's settings, and one snapshot of the data."""

import re
from contextlib import ExitStack
from dataclasses import dataclass

from flask import Response, after_this_request, current_app, g, request

from recommender.domain.errors import UserError
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from recommender.wishes.review_reader import ReviewReader
from webui.hosting import Hosting

OPENSTREETMAP = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
_ORIGIN = re.compile(r"https?://(?:\{s\}\.)?[\w.-]+(?::\d+)?(?=/)")


@dataclass(frozen=True)
class Tiles:
    url: str
    credit: str
    origin: str

    @classmethod
    def parse(cls, url: str, credit: str) -> "Tiles | None":
        if url.lower() in ("none", "off"):
            return None
        url = url or OPENSTREETMAP
        origin = _ORIGIN.match(url)
        if not origin or "{z}" not in url:
            raise UserError(f"--tiles must be 'none', or an address such as {OPENSTREETMAP}.")
        return cls(url, credit, origin[0].replace("{s}", "*"))


@dataclass(frozen=True)
class Settings:
    database: Database
    tiles: Tiles | None
    review_reader: ReviewReader | None
    hosting: Hosting


def settings() -> Settings:
    found: Settings = current_app.extensions["staymatch"]
    return found


def data() -> Snapshot:
    """Opened once a request, so that no response mixes two refreshes."""
    if "snapshot" not in g:
        g.transaction = ExitStack()
        g.snapshot = g.transaction.enter_context(snapshot(settings().database))
    found: Snapshot = g.snapshot
    return found


def visitor_languages() -> list[str]:
    """Best first, without their regions. A response that asked is marked as depending on them."""

    @after_this_request
    def vary(response: Response) -> Response:
        response.vary.add("Accept-Language")
        return response

    return [tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality]


def close_snapshot(error: BaseException | None) -> None:
    g.pop("snapshot", None)
    g.pop("transaction", ExitStack()).close()
