"""Sending an answer as JSON, and deriving its schema for the OpenAPI document."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, get_type_hints

from flask import Response, jsonify
from flask_smorest import Blueprint
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python


class AnswerBlueprint(Blueprint):  # type: ignore[misc]  # flask-smorest has no types
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._answer_types: list[type] = []

    def answer(self, view: Callable[..., object]) -> Any:
        """Send the dataclass that the view returns, and document the route by the view's return type."""
        answer_type = get_type_hints(view)["return"]
        self._answer_types.append(answer_type)

        @wraps(view)
        def send(*args: Any, **parameters: Any) -> Response:
            return jsonify(to_jsonable_python(view(*args, **parameters)))

        return self.response(200, answer_type.__name__)(send)

    @cached_property
    def schemas(self) -> dict[str, Any]:
        """Of every answer and every part of one, by name."""
        _, document = TypeAdapter.json_schemas(
            [(answer_type, "serialization", TypeAdapter(answer_type)) for answer_type in self._answer_types],
            ref_template="#/components/schemas/{model}",
        )
        return dict(document["$defs"])
