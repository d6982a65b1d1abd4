"""Rows grouped by whole-number keys, for summing and choosing."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ingest.columnar import Names, Whole, joint_key


class Groups:
    """They are in the order of their keys."""

    def __init__(self, *keys: Whole) -> None:
        key = joint_key(*keys)
        order = np.argsort(key, kind="stable")
        opens = np.diff(key[order], prepend=-1) > 0
        self.first: Whole = order[opens]  # each group's first row
        self.of_row = np.empty(len(order), np.int64)
        self.of_row[order] = opens.cumsum() - 1

    def total(self, values: NDArray[Any]) -> NDArray[np.float64]:
        return np.bincount(self.of_row, values, len(self.first)).astype(np.float64)

    def whole_total(self, values: NDArray[Any]) -> Whole:
        return self.total(values).astype(np.int64)

    def highest(self, values: NDArray[np.float64]) -> Whole:
        """Each group's row with the highest value, and of equals the first."""
        most = np.full(len(self.first), -np.inf)
        np.maximum.at(most, self.of_row, values)
        rows = np.flatnonzero(values == most[self.of_row])
        return rows[np.unique(self.of_row[rows], return_index=True)[1]]

    @property
    def sizes(self) -> Whole:
        return np.bincount(self.of_row, minlength=len(self.first))


def numbered(names: Names) -> Whole:
    """Each name's place in the alphabet among them, so that groups come in their table's order. None is first."""
    listed = names.tolist()
    number_of = {name: number for number, name in enumerate(sorted(set(listed), key=lambda name: name or ""))}
    return np.fromiter(map(number_of.__getitem__, listed), np.int64, len(listed))
