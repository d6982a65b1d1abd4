"""How a file is read, as the user is told."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Account:
    file: str
    form: str
    columns: dict[str, str]  # the heading of each field's column
    unread_columns: list[str]
    notes: list[str]  # sentences on what was settled, such as the scale
    doubts: list[str]  # sentences on what may be wrong or lost, each with the option that settles it
