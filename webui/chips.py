"""The chips above the results."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Choice:
    label: str
    address: str
    is_current: bool
    hint: str = ""


@dataclass(frozen=True)
class Chip:
    """Something that the search acts on."""

    id: str  # the same as its offer's, so that the keyboard's focus can follow it
    kind: Literal["wish", "must", "place", "party", "filter"]
    label: str
    remove: str
    note: str = ""
    said: str | None = None
    choices: list[Choice] = field(default_factory=list)


@dataclass(frozen=True)
class Offer:
    """Something that it does not act on, until the traveller clicks."""

    id: str
    label: str
    address: str | None  # None where no click could make it act
    note: str = ""
