"""Which column holds which field."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from operator import itemgetter
from typing import NamedTuple, TypeVar

from ingest.sources.fields import FIELDS, HotelCells, ReviewCells
from ingest.sources.rows import Row
from ingest.sources.values import plain
from recommender.domain.errors import UserError
from recommender.domain.text import fold

Cells = TypeVar("Cells", bound=NamedTuple)

_SYNONYMS = tomllib.loads(files("ingest.sources").joinpath("columns.toml").read_text("utf-8"))


def column_key(name: str) -> str:
    """A unit in brackets, as in "Rating (1-5)", is not part of the name."""
    return fold(re.sub(r"\(.*?\)", "", name[:200])).replace(" ", "")


USUAL_KEYS = {field: [column_key(name) for name in _SYNONYMS["hotel"][field]] for field in HotelCells._fields} | {
    field: [column_key(prefix + name) for prefix in ("reviews", "review", "") for name in _SYNONYMS["review"][field]]
    for field in ReviewCells._fields
}


def match_columns(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Each field's column number. `chosen` is the user's own choice; an empty name leaves the field unread."""
    keys = [column_key(name) for name in header]
    found = {field: number for field, name in chosen.items() if (number := find_column(header, name)) is not None}
    # Where reviews are nested in a hotel, a plain "rating" or "title" is the hotel's own.
    nested = any(name.lower().startswith("reviews.") for name in header)
    for field in FIELDS:
        must_be_nested = nested and field in ReviewCells._fields
        usable = {
            key: number
            for number, key in reversed(list(enumerate(keys)))
            if number not in found.values() and (key.startswith("reviews") or not must_be_nested)
        }
        if field not in chosen and (key := next((key for key in USUAL_KEYS[field] if key in usable), None)):
            found[field] = usable[key]
    counts_thumbs = "liked" in found and "liked" not in chosen and keys[found["liked"]].endswith("likes")
    if counts_thumbs and "text" in found:
        found = {field: number for field, number in found.items() if field not in ("liked", "disliked")}
    return found


def cell_picker(columns: Mapping[str, int], kind: type[Cells]) -> Callable[[Row], Cells]:
    """A function that fills each field of `kind` with the text of the row's cell for it."""
    added_blank = -1
    pick = itemgetter(*(columns.get(field, added_blank) for field in kind._fields))

    def picked(row: Row) -> Cells:
        return kind._make([cell if type(cell) is str else plain(cell) for cell in pick([*row.cells, ""])])

    return picked


def has_text(columns: Mapping[str, int]) -> bool:
    return not {"liked", "disliked", "text"}.isdisjoint(columns)


def find_column(header: Sequence[str], name: str) -> int | None:
    if name and name in header:
        return header.index(name)
    return next((number for number, found in enumerate(header) if name and fold(found) == fold(name)), None)


def check_columns(table: str, header: Sequence[str], chosen: Mapping[str, str], has_hotel: bool) -> dict[str, int]:
    shown = ", ".join(repr(name[:30]) for name in header[:25] if name) or "none"
    for field, name in chosen.items():
        if field not in FIELDS:
            raise UserError(f"--column does not know the field '{field}'. The fields are {', '.join(FIELDS)}.")
        if name and find_column(header, name) is None:
            raise UserError(f"{table} has no column '{name}'. Its columns are {shown}.")
    found = match_columns(header, chosen)
    if not has_text(found):
        raise UserError(
            f"{table} does not look like reviews: no column holds their text. Its columns are {shown}. "
            "If one of them does, name it with --column text=NAME."
        )
    if not has_hotel and not found.keys() & {"hotel", "url"}:
        raise no_hotel_column(table, f"Its columns are {shown}.")
    return found


class NoHotelColumnError(UserError):
    pass


def no_hotel_column(table: str, detail: str) -> UserError:
    return NoHotelColumnError(
        f"{table} does not say which hotel each review is about. {detail} "
        "Name the column with --column hotel=NAME or, for a file about one hotel, give --hotel NAME --city CITY."
    )
