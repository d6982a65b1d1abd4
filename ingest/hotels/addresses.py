"""An address in the parts that can be compared, whatever its country's way of writing it."""

import re
from collections.abc import Set

from rapidfuzz import fuzz

from ingest.hotels.spelling import words_of

SAME_STREET_FROM = 85  # of 100
_POSTCODES = (
    re.compile(r"\b([A-Z]{1,2}\d[A-Z\d]?) ?\d[A-Z]{2}\b"),  # British: the outward half is the district
    re.compile(r"(?<=[ ,])(\d{4,6})\b(?!.*\b\d{4,6}\b)"),
)
_ORDINAL = re.compile(r"(\d+)(?:st|nd|rd|th|e|er|eme) (\w{1,3})\w*")  # "5e arr." and "5th arrondissement"
_HOUSE_NUMBER = re.compile(r"^\d+\b(?!°)|\b\d{1,3}(?![\d°])")


class Address:
    def __init__(self, written: str, implied: Set[str]) -> None:
        """`implied` are the words that say nothing more, such as the city's name."""
        text = _plain(written)
        self.words = frozenset(text.split()) - implied
        self.ordinals = {kind: number for number, kind in re.findall(r"(\d+)°(\w+)", text)}
        number = _HOUSE_NUMBER.search(text)
        self.number = number[0] if number else None
        streets = ("".join(filter(str.isalpha, _telling(part, implied))) for part in written.split(","))
        self._street = next(filter(None, streets), "")

    def is_on_the_street_of(self, other: "Address") -> bool:
        """Either may shorten "Street", or run on into its district."""
        return fuzz.partial_ratio(self._street, other._street) >= SAME_STREET_FROM and bool(self._street)

    def contradicts(self, other: "Address") -> bool:
        """As the 5th arrondissement does the 6th."""
        return any(other.ordinals.get(kind, number) != number for kind, number in self.ordinals.items())


def postcode_in(address: str) -> str | None:
    return next((found[1] for pattern in _POSTCODES if (found := pattern.search(address.upper()))), None)


def _plain(written: str) -> str:
    return _ORDINAL.sub(r"\1°\2", " ".join(words_of(written)))


def _telling(part: str, implied: Set[str]) -> list[str]:
    return [word for word in words_of(part) if word not in implied]
