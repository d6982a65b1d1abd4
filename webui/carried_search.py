"""The search travels with the traveller: links to other pages hold the results page's query, in one parameter.

It is one parameter because those pages have a `q` and a `page` of their own. `url_for` adds it by itself, unless it
is given `search=None`.
"""

from typing import Any
from urllib.parse import parse_qs, urlencode

from flask import Blueprint, g, request, url_for

from recommender.domain.errors import UserError
from webui.parameters import SearchParameters
from webui.query_strings import Query, current_query

blueprint = Blueprint("carried_search", __name__)

RESULTS = "search.page"
MAX_CHARACTERS = 8000  # every link of a page repeats them
_PARTS = {field.data_key or name for name, field in SearchParameters().fields.items()} | {"place", "page"}


@blueprint.app_template_global()
def carried_query() -> Query:
    """As the results page would read it. It comes from an address, so it may not be a valid search."""
    query: Query = g.get("carried_query", {})
    return query


def carry(query: Query) -> None:
    """Make the links of this response hold this search."""
    parts = {name: values for name, values in query.items() if name in _PARTS}
    if len(text := _written(parts)) > MAX_CHARACTERS:
        raise UserError("The search in this address is too long.")
    g.carried_query, g.carried_text = parts, text


@blueprint.app_template_global()
def carried_search() -> str:
    """The value of the `search` parameter, for a form's hidden field or a script."""
    text: str = g.get("carried_text", "")
    return text


@blueprint.app_template_global()
def results_address(**changes: Any) -> str:
    """The traveller's results as they left them. With changes, the same wishes from the first page."""
    text = _written(carried_query() | {"page": None} | changes) if changes else carried_search()
    return f"{url_for(RESULTS)}{'?' if text else ''}{text}"


@blueprint.app_template_global()
def city_address(city: str) -> str:
    """The same wishes and party, for the whole of a city."""
    return results_address(city=city, near=None, place=None, radius=None)


@blueprint.before_app_request
def _pick_up() -> None:
    carry(current_query() if request.endpoint == RESULTS else parse_qs(request.args.get("search", "")))


@blueprint.app_url_defaults
def _pass_on(endpoint: str, values: dict[str, Any]) -> None:
    if carried_search() and endpoint != RESULTS and not endpoint.endswith("static"):
        values.setdefault("search", carried_search())


def _written(query: dict[str, Any]) -> str:
    return urlencode({name: value for name, value in query.items() if value}, doseq=True, safe=":,")
