"""Reading a page's query, and writing addresses that differ from it in a few parameters."""

from typing import Any
from urllib.parse import urlencode

from flask import request
from marshmallow import Schema, ValidationError, fields

from recommender.domain.errors import UserError
from webui.plain_refusals import plain_refusal

Query = dict[str, list[str]]


def current_query() -> Query:
    """Without the empty values that a form sends."""
    filled = {name: [value.strip() for value in values if value.strip()] for name, values in request.args.lists()}
    return {name: values for name, values in filled.items() if values}


def load(schema: Schema, query: Query) -> dict[str, Any]:
    lists = {name for name, field in schema.fields.items() if isinstance(field, fields.List)}
    given = {name: found if name in lists else found[0] for name, found in query.items()}
    try:
        loaded: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        raise UserError(plain_refusal(schema, error)) from None
    return loaded


def address(query: Query | None = None, **changes: Any) -> str:
    """This page with some parameters changed, or with None taken out. Paging starts again unless it is the change."""
    merged = (current_query() if query is None else query) | {"page": None} | changes
    text = urlencode({name: value for name, value in merged.items() if value}, doseq=True, safe=":,")
    return f"{request.script_root}{request.path}{'?' if text else ''}{text}"
