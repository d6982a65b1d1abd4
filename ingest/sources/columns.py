"""Which column holds which field."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files

from recommender.domain.errors import UserError
from recommender.domain.text import fold

_SYNONYMS = tomllib.loads(files("ingest.sources").joinpath("columns.toml").read_text("utf-8"))
HOTEL_FIELDS = tuple(_SYNONYMS["hotel"])
REVIEW_FIELDS = tuple(_SYNONYMS["review"])
FIELDS = HOTEL_FIELDS + REVIEW_FIELDS


def column_key(name: str) -> str:
    """A unit in brackets, as in "Rating (1-5)", is not part of the name."""
    return fold(re.sub(r"\(.*?\)", "", name[:200])).replace(" ", "")


_NAMES = {field: [column_key(name) for name in names] for field, names in _SYNONYMS["hotel"].items()} | {
    field: [column_key(prefix + name) for prefix in ("reviews", "review", "") for name in names]
    for field, names in _SYNONYMS["review"].items()
}


def match_columns(header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Each field's column number. `chosen` is the user's own choice; an empty name leaves the field unread."""
    keys = [column_key(name) for name in header]
    found = {field: number for field, name in chosen.items() if (number := find_column(header, name)) is not None}
    # Where reviews are nested in a hotel, a plain "rating" or "title" is the hotel's own.
    nested = any(name.lower().startswith("reviews.") for name in header)
    for field in FIELDS:
        usable = {
            key: number
            for number, key in reversed(list(enumerate(keys)))
            if number not in found.values() and not (nested and field in REVIEW_FIELDS and key[:7] != "reviews")
        }
        if field not in chosen and (key := next((key for key in _NAMES[field] if key in usable), None)):
            found[field] = usable[key]
    if "liked" in found and "liked" not in chosen and keys[found["liked"]].endswith("likes") and "text" in found:
        found = {field: n for field, n in found.items() if field not in ("liked", "disliked")}  # counts of thumbs
    return found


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
