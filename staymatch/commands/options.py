"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from recommender.storage.database import Database

if TYPE_CHECKING:
    from ingest.sources.dates import Order

database_option = click.option(
    "--db",
    "database",
    envvar="STAYMATCH_DB",
    default="staymatch.db",
    metavar="PATH|URL",
    callback=lambda context, parameter, value: Database(value),
    help="The database. Default: $STAYMATCH_DB, else ./staymatch.db.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
FILE = click.Path(path_type=Path)

column_option = click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="FIELD=NAME",
    callback=lambda context, parameter, values: dict(map(_field_and_name, values)),
    help="The column that holds a field. FIELD= with no name leaves the field unread.",
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """How to read a review file. The command gets them as one argument, `options`."""
    from ingest.sources.reviews import ReadOptions  # most commands read no files, and start sooner without it

    @wraps(command)
    def gather(
        columns: dict[str, str],
        hotel: str | None,
        city: str | None,
        date_order: "Order | None",
        scale: int | None,
        **others: Any,
    ) -> None:
        options = ReadOptions(columns=columns, hotel=hotel, city=city, date_order=date_order, scale=scale)
        command(options=options, **others)

    for option in (
        click.option("--scale", type=click.Choice([5, 10, 100]), help="What scores are out of."),
        click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date such as 03/04/2024."),
        click.option("--city", help="The city, where the file does not give it."),
        click.option("--hotel", help="The hotel's name, for a file about one hotel."),
        column_option,
    ):
        option(gather)
    return gather


def _field_and_name(value: str) -> tuple[str, str]:
    field, equals, name = value.partition("=")
    if not equals:
        raise click.BadParameter(f"'{value}' must be FIELD=NAME, such as text=Comments.")
    return field.strip().lower(), name.strip()
