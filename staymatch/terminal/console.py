"""Printing results to standard output."""

import json
import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import click
from pydantic_core import to_jsonable_python


def printable(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def say(text: str = "", indent: int = 0, hang: int = 0, **style: Any) -> None:
    width = min(shutil.get_terminal_size((120, 24)).columns, 120)
    margins = {"initial_indent": " " * indent, "subsequent_indent": " " * (indent + hang)}
    click.secho(textwrap.fill(printable(text), width, break_on_hyphens=False, **margins), **style)  # type: ignore[arg-type]


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, allow_nan=False, default=to_jsonable_python))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    lines = [list(header), *([printable(str(cell)) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        text = "  ".join(cell.ljust(width) for cell, width in zip(line, widths, strict=True))
        click.secho("  " + text.rstrip(), dim=number == 0)
