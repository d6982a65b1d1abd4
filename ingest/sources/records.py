"""JSON, JSON Lines and Parquet as flat records, with nested names joined by dots."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from ingest.sources import limits
from ingest.sources.inputs import Input, Scan, check_unpacked_size
from ingest.sources.rows import Record, Rejection
from recommender.domain.errors import UserError

Records = Iterator[Record | Rejection]
Path = tuple[str, ...]

FENCE = "```"
_WRAPPERS = ("data", "items", "results", "records", "rows", "hotels")
_REVIEWS = re.compile(r"(?!.*(?:summary|highlight|score))\w*(?:reviews?|(?:review|comment)_?list)(?:_?data)?", re.I)
_ITEM_NAMES = ("name", "title", "label", "url")
_TOO_DEEP = f"{{}} nests more than {limits.JSON_DEPTH} levels deep, the limit."


class _Inside(NamedTuple):
    path: Path
    records: Any
    prefix: str  # of their fields' names


@contextmanager
def explained(source: Input, form: str) -> Iterator[None]:
    """Parsers raise many kinds of error for a damaged file."""
    try:
        yield
    except UserError:
        raise
    except RecursionError:
        raise UserError(_TOO_DEEP.format(source.name)) from None
    except Exception as error:
        raise UserError(f"{source.name} could not be read as {form}: {error}. Export it again.") from error


def unfenced(text: str) -> str:
    """Without the lines that Markdown puts around pasted code."""
    text = text.strip()
    return (text.partition("\n")[2] if text.startswith(FENCE) else text).removesuffix(FENCE).strip()


def json_reader(source: Input, scan: Scan, encoding: str) -> Callable[[], Records]:
    with source.open_text(encoding) as text:
        lines = list(islice(filter(None, map(unfenced, iter(partial(text.readline, limits.ROW_BYTES), ""))), 2))
    if len(lines) == 2 and all(line.startswith("{") for line in lines) and any(line[-1] == "}" for line in lines):
        if scan.longest_line > limits.ROW_BYTES:
            raise UserError(f"{source.name} has a line longer than {limits.ROW_BYTES // limits.MB} MB, the limit.")
        return partial(_json_lines, source, encoding)
    if scan.size > limits.JSON_DOCUMENT_BYTES:
        megabytes = limits.JSON_DOCUMENT_BYTES // limits.MB
        raise UserError(f"{source.name} is over {megabytes} MB, the limit for one JSON document. Use JSON Lines.")
    with source.open_text(encoding) as text, explained(source, "JSON"):
        flat = _flat_records(_unwrapped(json.loads(unfenced(text.read()), strict=False)), {}, "")
        found = [_numbered(number, fields) for number, fields in enumerate(flat, 1)]
    return partial(iter, found)


def _json_lines(source: Input, encoding: str) -> Records:
    with source.open_text(encoding) as text, explained(source, "JSON Lines"):
        for number, line in enumerate(text, 1):
            if unfenced(line):
                try:
                    value = json.loads(line, strict=False)
                except ValueError:
                    yield Rejection(number, "it is not valid JSON")
                else:
                    yield from (_numbered(number, fields) for fields in _flat_records(value, {}, ""))


def parquet_records(source: Input) -> Records:
    from pyarrow.parquet import ParquetFile

    with source.open() as stream, explained(source, "Parquet"):
        parquet = ParquetFile(stream)
        groups = map(parquet.metadata.row_group, range(parquet.num_row_groups))
        check_unpacked_size(source, sum(group.total_byte_size for group in groups))
        size = number = 0
        for batch in parquet.iter_batches(256):
            size += batch.nbytes  # a repeated value is stored once, so the sizes in the footer can be far too low
            check_unpacked_size(source, size)
            for fields in _flat_records(batch.to_pylist(), {}, ""):
                number += 1
                yield _numbered(number, fields)


def _unwrapped(document: Any) -> Any:
    """A whole document may keep its records under any name, or under their hotels' names."""
    if not isinstance(document, dict) or _records_in(document) or not (lists := dict(_lists(document))):
        return document
    if len(lists) == len(document) > 1 and all(len(path) == 1 for path in lists):
        return [{"name": name, "reviews": inner} for name, inner in document.items()]
    longest = max(lists, key=lambda path: len(lists[path]))
    is_all = len(document) == 1 and len(longest) == 1
    return lists[longest] if is_all else _without(document, longest) | {"reviews": lists[longest]}


def _records_in(value: dict[str, Any], prefix: str = "") -> _Inside | None:
    """Where an object keeps its reviews, at any depth, or the records that it only wraps."""
    for path, records in _lists(value) if not prefix else ():
        *outer, name = path
        is_listed = name.lower() in (*_WRAPPERS, "comments", "list") and any(map(_REVIEWS.fullmatch, outer))
        if (len(path) == 1 and name.lower() in ("reviews", "reviews_data")) or (
            (is_listed or _REVIEWS.fullmatch(name)) and _has_prose(records)
        ):
            return _Inside(path, records, "reviews.")
    for name, inner in value.items():
        if name.lower() in _WRAPPERS and inner and (isinstance(inner, dict) or _is_records(inner)):
            return _Inside((name,), inner, prefix)
    return None


def _lists(value: dict[str, Any], outer: Path = ()) -> Iterator[tuple[Path, list[Any]]]:
    """Those of objects."""
    if len(outer) > limits.JSON_DEPTH:
        raise RecursionError
    for name, inner in value.items():
        if isinstance(inner, dict):
            yield from _lists(inner, (*outer, name))
        elif inner and _is_records(inner):
            yield (*outer, name), inner


def _without(value: dict[str, Any], path: Path) -> dict[str, Any]:
    name, *deeper = path
    rest = {key: inner for key, inner in value.items() if key != name}
    return rest | {name: _without(value[name], tuple(deeper))} if deeper else rest


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _numbered(number: int, fields: dict[str, Any] | None) -> Record | Rejection:
    return Rejection(number, "it is not an object with named fields") if fields is None else Record(number, fields)


def _flat_records(value: Any, context: dict[str, Any], prefix: str, depth: int = 0) -> Iterator[dict[str, Any] | None]:
    """A hotel that holds a list of reviews gives one record a review, each with the hotel's fields.

    A bare value, such as a number, gives None.
    """
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        for item in value:
            yield from _flat_records(item, context, prefix, depth + 1)
    elif isinstance(value, dict):
        if inside := _records_in(value, prefix):
            rest = flatten(_without(value, inside.path), prefix, depth)
            yield from _flat_records(inside.records, context | rest, inside.prefix, depth + 1)
        elif value and value.get("reviews") != []:
            yield context | flatten(value, prefix, depth)
    elif value is not None:
        yield None


def _has_prose(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and (" " in value or not value.isascii())


def flatten(value: dict[str, Any], prefix: str, depth: int) -> dict[str, Any]:
    if depth > limits.JSON_DEPTH:
        raise RecursionError
    flat: dict[str, Any] = {}
    for name, inner in value.items():
        if isinstance(inner, dict):
            flat |= flatten(inner, f"{prefix}{name}.", depth + 1)
        elif isinstance(inner, list):
            nested = {str(number): item for number, item in enumerate(inner) if isinstance(item, list | dict)}
            flatten(nested, "", depth + 1)  # only to refuse too deep a one
            flat[prefix + name] = ", ".join(_item_names(inner))
        else:
            flat[prefix + name] = inner
    return flat


def _item_names(items: list[Any]) -> Iterator[str]:
    """Of tags, photos or facilities, which may come in groups."""
    for item in items:
        if isinstance(item, str):
            yield item
        elif isinstance(item, dict):
            inner = next((value for value in item.values() if isinstance(value, list) and value), None)
            yield from _item_names(inner or [item[name] for name in _ITEM_NAMES if item.get(name)][:1])
