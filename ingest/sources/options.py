"""What the user said about the files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

Order = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    hotel: str | None = None
    city: str | None = None
    date_order: Order | None = None
    scale: int | None = None
    scraped: date | None = None  # the day from which "2 months ago" is counted
    encoding: str | None = None
    currency: str | None = None  # ISO 4217
    price_date: date | None = None
    nights: int | None = None  # how many the prices are for
