"""How much evidence it takes to move a figure, where several steps must agree."""

from typing import TypeVar

from ingest.scoring.evidence import Array

Measured = TypeVar("Measured", float, Array)

TYPICAL_HOTELS = 10  # imagined ordinary hotels that steady a very small city
TRAVELLER_PRIOR = 3  # a type of traveller needs this many times the evidence to move a score


def steadied(measured: Measured, hotels: int, typical: float) -> Measured:
    """A figure for the whole city, with the imagined hotels mixed in."""
    return (hotels * measured + TYPICAL_HOTELS * typical) / (hotels + TYPICAL_HOTELS)
