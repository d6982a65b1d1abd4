"""An answer is a plain dataclass whose fields are exactly those of its JSON, and of its schema in the API."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

StoredJson = dict[str, Any]  # what a run recorded, passed on as the release that ran it wrote it


@dataclass(frozen=True)
class About:
    """A field's description in the API's schema. pydantic's own `Field` would slow the start of every command."""

    text: str

    def __get_pydantic_json_schema__(self, schema: object, derive: Callable[[object], dict[str, Any]]) -> object:
        return derive(schema) | {"description": self.text}
