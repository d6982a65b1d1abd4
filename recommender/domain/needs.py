"""A need is a thing that a hotel has or lacks, where an aspect is something that it is good or bad at."""

from dataclasses import dataclass
from typing import Literal

NeedStatus = Literal["has", "lacks", "unknown"]
Listed = Literal["has", "lacks"]  # what a listing says


@dataclass(frozen=True)
class Need:
    """needs.toml explains the fields."""

    id: str
    label: str
    group: str = "Other"
    words: tuple[str, ...] = ()
    own_words: tuple[str, ...] = ()  # those that the operator listed, which are looked for in reviews
    confirm: bool = False
    has_guests: int = 2
    has_share: float = 0
    lacks_guests: int = 2
    lacks_share: float = 0
    hidden: bool = False
    former_ids: tuple[str, ...] = ()
