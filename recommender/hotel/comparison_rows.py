"""One line of a comparison: how a few hotels stand on one wish or aspect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, zip_longest
from typing import Literal

from recommender.directory.need_evidence import HotelNeed
from recommender.domain import verdicts
from recommender.domain.scores import AspectScore, Score

# `unclear` has evidence at two hotels or more, but neither a sure gap nor enough to rule one out.
Outcome = Literal["differs", "same", "unclear", "unknown"]


@dataclass(frozen=True)
class Cell:
    entry: AspectScore
    need: HotelNeed | None
    verdict: verdicts.Verdict | None = None

    @property
    def is_known(self) -> bool:
        return self.need.status != "unknown" if self.need else self.entry.lacking or not self.entry.thin

    @property
    def has_it(self) -> bool:
        return self.need.status == "has" if self.need else self.is_known and not self.entry.lacking

    def is_ahead_of(self, other: "Cell") -> bool:
        is_ahead = verdicts.is_ahead_overall if self.entry.is_overall else verdicts.is_ahead
        return self.has_it and other.has_it and is_ahead(self._score, other._score)

    def has_more_than(self, other: "Cell") -> bool:
        """It is known to have a thing, where the other is not. For an aspect, silence is no sign of a lack."""
        if self.need:
            return self.has_it and not other.has_it
        return other.entry.lacking and verdicts.is_well_liked(self._score)

    def is_level_with(self, other: "Cell") -> bool:
        if self.need and other.need:
            is_alike = (self.need.status, self.need.criticised) == (other.need.status, other.need.criticised)
            return self.is_known and is_alike
        return self.has_it and other.has_it and verdicts.is_level(self._score, other._score)

    @property
    def _score(self) -> Score:
        """Of the figures that the page shows."""
        it = self.entry
        return Score(it.score, it.margin, it.standing, it.reviews, it.praise, it.neutral, it.complaints)


@dataclass(frozen=True)
class Row:
    id: str
    label: str
    outcome: Outcome
    cells: list[Cell]  # in the order of the hotels


def row_of(entries: Sequence[AspectScore], needs: Sequence[HotelNeed | None] = ()) -> Row:
    plain = [Cell(entry, need) for entry, need in zip_longest(entries, needs)]
    cells = [replace(cell, verdict=verdicts.verdict_among(cell, plain, Cell.is_ahead_of)) for cell in plain]
    return Row(entries[0].id, entries[0].label, _outcome(cells), cells)


def _outcome(cells: Sequence[Cell]) -> Outcome:
    known = [cell for cell in cells if cell.is_known]
    if len(known) < 2:
        return "unknown"
    if any(one.verdict or one.has_more_than(other) for one in known for other in known):
        return "differs"
    return "same" if all(one.is_level_with(other) for one, other in combinations(cells, 2)) else "unclear"
