"""Errors as JSON for the API, and as pages for people."""

from dataclasses import dataclass
from typing import Any

from flask import Flask, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError
from werkzeug.exceptions import HTTPException
from werkzeug.http import HTTP_STATUS_CODES

from recommender.domain.errors import NoDataError, NotFoundError, UnknownSubjectError, UserError
from recommender.storage.database import DatabaseError
from recommender.wishes.past_review import TOO_LONG
from webui.carried_search import RESULTS, carried_query, carried_search
from webui.query_strings import address, current_query
from webui.usable_search import usable_search

_WRAPPERS = ("query", "json", "_schema")  # they name no parameter
_PLAINLY = {
    404: "There is nothing at this address.",
    405: "This page cannot be sent a form.",
    413: TOO_LONG,  # a review is all that is ever posted
    500: "The fault is ours, not yours. Try again in a moment.",
}


@dataclass(frozen=True)
class WayOn:
    label: str
    address: str


def register(app: Flask) -> None:
    app.register_error_handler(NoDataError, _no_data)
    app.register_error_handler(NotFoundError, lambda error: _respond(404, str(error)))
    app.register_error_handler(UnknownSubjectError, _unknown_subject)
    app.register_error_handler(UserError, lambda error: _respond(422, str(error)))
    app.register_error_handler(HTTPException, _http_error)
    for outage in (DatabaseError, DBAPIError):
        app.register_error_handler(outage, _outage)


def causes(messages: Any) -> str:
    """Marshmallow's nested messages as one line that names each parameter."""
    if isinstance(messages, dict):
        return " ".join(
            causes(inner) if name in _WRAPPERS or isinstance(name, int) else f"{name}: {causes(inner)}"
            for name, inner in list(messages.items())[:5]
        )
    return " ".join(map(str, messages))


def _is_for_a_program() -> bool:
    return request.path.startswith(("/api/", "/healthz"))


def _no_data(error: NoDataError) -> ResponseReturnValue:
    if _is_for_a_program():
        return _respond(503, "There are no reviews yet. Run `staymatch ingest FILE`.")
    return render_template("empty.html")


def _outage(error: Exception) -> ResponseReturnValue:
    g.pop("snapshot", None)  # or the error page would ask it again
    current_app.logger.error("The database did not answer: %s", getattr(error, "orig", error))
    return _respond(503, "The database is not answering. Try again in a moment.")


def _unknown_subject(error: UnknownSubjectError) -> ResponseReturnValue:
    plainly = f"“{error.name}” is not something that we know about hotels."
    return _respond(422, str(error) if _is_for_a_program() else plainly)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    messages = getattr(error, "data", {}).get("messages")
    usual = _PLAINLY.get(error.code or 500) or error.description or ""
    return _respond(error.code or 500, causes(messages) if messages else usual)


def _respond(code: int, message: str) -> ResponseReturnValue:
    if _is_for_a_program():
        return jsonify(code=code, status=HTTP_STATUS_CODES[code], message=message), code
    return render_template("error.html", code=code, message=message, way_on=_way_on(code)), code


def _way_on(code: int) -> WayOn | None:
    """The nearest address that should work."""
    if code >= 500:
        return WayOn("Try again", address(page=current_query().get("page")))
    if request.endpoint == RESULTS:
        return _mended_search()
    if code == 422 and request.method == "GET":
        return WayOn("Open this page without that", address({}, search=carried_search()))
    return None


def _mended_search() -> WayOn | None:
    try:
        usable_search()
    except (NoDataError, DatabaseError, DBAPIError):
        g.pop("snapshot", None)
        return None
    mended = {name: values for name, values in carried_query().items() if name != "page"}
    return WayOn("Search without that", address(mended)) if mended and mended != current_query() else None
