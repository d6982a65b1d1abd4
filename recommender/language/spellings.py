"""Numbering the spellings of words, so that what depends on a spelling alone is worked out once."""

from collections.abc import Callable
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Trait = Callable[[str], object]


class Spellings:
    """It only grows, so numbers stay valid. It is for one thread."""

    def __init__(self) -> None:
        self._number_of: dict[str, int] = {}
        self._written: list[str] = []
        self._tables: dict[Trait, NDArray[Any]] = {}
        self.characters = 0

    def numbers(self, spellings: list[str]) -> NDArray[np.intp]:
        """None may be given twice."""
        numbers = np.fromiter(map(self._number_of.get, spellings, repeat(-1)), np.intp, len(spellings))
        unknown = np.flatnonzero(numbers < 0)
        new = [spellings[place] for place in unknown.tolist()]
        numbers[unknown] = len(self._written) + np.arange(len(new))
        self._number_of.update(zip(new, numbers[unknown].tolist(), strict=True))
        self._written += new
        self.characters += sum(map(len, new))
        return numbers

    def table(self, trait: Trait, kind: type) -> NDArray[Any]:
        """By number. It is kept under `trait`, which must therefore not be a function made anew for each call."""
        known = self._tables.get(trait, np.empty(0, kind))
        if new := self._written[len(known) :]:
            known = self._tables[trait] = np.append(known, np.fromiter(map(trait, new), kind, len(new)))
        return known
