"""Options that several commands share."""

import codecs
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ingest.sources.options import ReadOptions
from ingest.sources.prices import currency_in
from recommender.storage.database import Database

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
    help="The column that holds a field. NAME+NAME joins two texts, and FIELD= leaves the field unread.",
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """How to read a file. The command gets them as one argument, `options`."""

    @wraps(command)
    def gather(**arguments: Any) -> None:
        names = [field.name for field in fields(ReadOptions) if field.name in arguments]
        command(options=ReadOptions(**{name: arguments.pop(name) for name in names}), **arguments)

    for option in (
        click.option("--encoding", callback=_encoding, help="A text file's encoding, such as cp1250."),
        _day_option("--scraped", 'The day from which dates such as "2 months ago" are counted.'),
        click.option("--scale", type=click.Choice([5, 6, 10, 20, 50, 100]), help="What scores are out of."),
        click.option("--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="For a date such as 03/04/2024."),
        click.option("--city", help="The city, where the file does not give it."),
        click.option("--hotel", help="The hotel's name, for a file about one hotel."),
        column_option,
    ):
        option(gather)
    return gather


def price_options(command: Callable[..., None]) -> Callable[..., None]:
    """They go into the `options` of `reading_options`."""
    for option in (
        click.option("--nights", type=click.IntRange(1, 365), help="How many nights the file's prices are for."),
        _day_option("--price-date", "The day that the file's prices are from."),
        click.option("--currency", callback=_currency, metavar="CODE", help="Of prices that name none, such as EUR."),
    ):
        option(command)
    return command


def _day_option(name: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    day = click.DateTime(["%Y-%m-%d"])
    return click.option(name, type=day, metavar="YYYY-MM-DD", callback=lambda _, __, at: at and at.date(), help=help)


def _encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> str | None:
    try:
        " ".encode(name or "utf-8")
        return name and codecs.lookup(name).name
    except (LookupError, ValueError):
        raise click.BadParameter(f"'{name}' is no encoding. Usual ones are utf-8, cp1252 and cp1250.") from None


def _currency(context: click.Context, parameter: click.Parameter, text: str | None) -> str | None:
    code = currency_in(text.upper()) if text else None
    if text and not code:
        raise click.BadParameter(f"'{text}' is no currency's code, such as EUR, GBP or USD.")
    return code


def _field_and_name(value: str) -> tuple[str, str]:
    field, equals, name = value.partition("=")
    if not equals:
        raise click.BadParameter(f"'{value}' must be FIELD=NAME, such as text=Comments.")
    return field.strip().lower(), name.strip()
