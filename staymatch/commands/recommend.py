from typing import Any, BinaryIO

import click

from ingest.review_model import REVIEW_MODEL
from recommender.directory.hotel_names import hotel_called
from recommender.domain.errors import UserError
from recommender.domain.geometry import Point
from recommender.domain.reviews import Party, Purpose
from recommender.search.ranking import recommend
from recommender.search.request import MAX_LIMIT, SORTS, Search
from recommender.search.reviewed import recommend_from_review
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.wishes.model import WISH_MODEL
from recommender.wishes.past_review import MAX_BYTES, TOO_LONG, checked_review
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json
from staymatch.terminal.recommendations import print_recommendations


@click.command("recommend")
@click.option("--city", help="Search a city.")
@click.option("--near", metavar="LAT,LNG", help="Search around a position.")
@click.option(
    "--want", multiple=True, metavar="ID[:WEIGHT]", help="An aspect or need; a number, nice, important or must."
)
@click.option(
    "--must", multiple=True, metavar="ID", help="Keep hotels that are good at this aspect, or have this need."
)
@click.option("--unknown", is_flag=True, help="List the hotels that a must for a need leaves out as unknown.")
@click.option("--wish", "words", default="", metavar="TEXT", help='Wishes in words: "quiet, and we have a dog".')
@click.option("--drop", multiple=True, metavar="ID", help="Do not act on this part of the words.")
@click.option("--like", metavar="HOTEL", help="Rank on what sets this hotel apart. Give its name or id.")
@click.option(
    "--review", type=click.File("rb"), metavar="FILE", help="Take wishes from a review that you wrote. - reads input."
)
@click.option("--party", type=click.Choice([party.value for party in Party]), help="Who is travelling.")
@click.option("--purpose", type=click.Choice([purpose.value for purpose in Purpose]), help="Why.")
@click.option("--radius", type=float, metavar="KM", help="From the position, or from the city's centre.")
@click.option("--max-price", type=float, metavar="AMOUNT", help="For a night. Hotels with no known price are left out.")
@click.option("--currency", metavar="CODE", help="Of prices to filter and sort on. By default, the area's commonest.")
@click.option("--stars", type=float, metavar="N", help="At least this star class.")
@click.option("--sort", type=click.Choice(SORTS), default="match", show_default=True)
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=10, show_default=True)
@click.option("--offset", type=click.IntRange(0), default=0, help="Skip this many results.")
@database_option
@json_option
def command(
    database: Database, as_json: bool, near: str | None, like: str | None, review: BinaryIO | None, **search: Any
) -> None:
    """Rank a city's hotels, or those near a position, by your wishes."""
    has_words = bool(search["words"].strip())  # which may name the place
    if (near is None) == (search["city"] is None) and (near or not (has_words or like)):
        raise click.UsageError("Give either --city NAME or --near LAT,LNG.")
    text = _review_text(review) if review else None
    with snapshot(database) as data:
        if (has_words or text) and not WISH_MODEL.is_downloaded():
            click.echo("Fetching the language model that reads wishes (480 MB, once).", err=True)
            (WISH_MODEL if has_words else REVIEW_MODEL).load()  # they share one download
        liked = None if like is None else hotel_called(data, like).id
        asked = Search(near=None if near is None else Point.parse(near), like=liked, **search)
        answer = recommend_from_review(data, asked, REVIEW_MODEL, text) if text else recommend(data, asked)
    if as_json:
        print_json(answer)
    else:
        print_recommendations(answer, lists_unknown=search["unknown"])


def _review_text(file: BinaryIO) -> str:
    """From a file and not an argument, which the shell's history would keep."""
    written = file.read(MAX_BYTES + 1)
    if len(written) > MAX_BYTES:
        raise UserError(TOO_LONG)
    try:
        return checked_review(written.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise UserError("The review must be plain text in UTF-8.") from None
