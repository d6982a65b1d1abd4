"""Labelled texts, from any file that ingest could open."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ingest.sources import limits
from ingest.sources.columns import find_column
from ingest.sources.inputs import find_inputs
from ingest.sources.judging.headings import MEANINGS
from ingest.sources.rows import Rejection
from ingest.sources.tables import Table, open_tables
from ingest.sources.values import clean_name, clean_text, plain
from recommender.domain.errors import UserError
from recommender.domain.text import fold

_NAMES = {
    "text": (*MEANINGS["text"].names, "sentence", "message", "tweet", "document", "testo"),
    "label": (
        "label",
        "class",
        "category",
        "sentiment",
        "polarity",
        "topic",
        "target",
        "value",
        "rating",
        "score",
        "stars",
    ),
}


@dataclass
class Texts:
    texts: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # where and why


def read_texts(path: Path, chosen: Mapping[str, str], needs_labels: bool = True) -> Texts:
    """Without `needs_labels`, every row gives a text, even an empty one, so that answers line up with rows."""
    if unknown := chosen.keys() - _NAMES.keys():
        raise UserError(f"--column takes text=NAME or label=NAME here, not '{min(unknown)}'.")
    found = Texts()
    for source in find_inputs([path]):
        tables = open_tables(source, lambda header: 2 * len(_columns(header, chosen)))
        for table in [table for table in tables if "text" in _columns(table.header, chosen)] or tables[:1]:
            _read_table(table, chosen, needs_labels, found)
    if not found.texts:
        raise UserError(f"{path.name} holds no labelled texts.")
    # "Pos" and "pos" are one class, under its commonest spelling.
    spelling = {label.casefold(): label for label, _ in reversed(Counter(found.labels).most_common())}
    found.labels = [spelling[label.casefold()] for label in found.labels]
    return found


def _read_table(table: Table, chosen: Mapping[str, str], needs_labels: bool, found: Texts) -> None:
    columns = _columns(table.header, chosen)
    for name in ("text", "label") if needs_labels else ("text",):
        if name not in columns:
            shown = ", ".join(repr(column[:30]) for column in table.header[:25])
            raise UserError(f"No column of {table.name} ({shown}) is the {name}. Name it with --column {name}=NAME.")
    for row in table.rows():
        if isinstance(row, Rejection):
            found.skipped.append(f"{table.name}, line {row.line}: {row.reason}")
            continue
        text = clean_text(plain(row.cells[columns["text"]])) or ""
        label = _label(plain(row.cells[columns["label"]])) if needs_labels else ""
        if len(text) > limits.TEXT_CHARACTERS:
            found.skipped.append(f"{table.name}, line {row.line}: it is over {limits.TEXT_CHARACTERS:,} characters")
        elif needs_labels and not (text and label):
            found.skipped.append(f"{table.name}, line {row.line}: it has no {'label' if text else 'text'}")
        else:
            found.texts.append(text)
            found.labels.append(label)


def _label(cell: str) -> str:
    """A class can be called "none" or "-", which elsewhere mean a missing value."""
    return (clean_name(cell) or cell.strip()).removesuffix(".0")[:100]


def _columns(header: list[str], chosen: Mapping[str, str]) -> dict[str, int]:
    keys = [_key(name) for name in header]
    found = {
        name: keys.index(key) for name, usual in _NAMES.items() for key in map(_key, reversed(usual)) if key in keys
    }
    for name, column in chosen.items():
        found.pop(name, None)
        if (number := find_column(header, column)) is not None:
            found[name] = number
    return found


def _key(heading: str) -> str:
    """The same for "Text", "review_text" and "Rating (1-5)" as for their plain names."""
    key = fold(heading[:200].partition("(")[0]).replace(" ", "")
    return key.removeprefix("reviews").removeprefix("review") or key
