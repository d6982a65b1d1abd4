"""A first pass over a whole table, for the questions that no single row can settle."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ingest.sources import limits
from ingest.sources.columns import cell_picker
from ingest.sources.dates import day_part
from ingest.sources.rows import Row
from ingest.sources.tables import Table

_HOTEL_WORD = re.compile(r"tel\b|\b(inn|resort|lodge|suites?|house|palace|plaza|apartments?|villa|b&b)\b", re.I)


class _SurveyedCells(NamedTuple):
    date: str
    score: str
    hotel: str
    address: str
    lat: str


@dataclass
class Survey:
    rows: int = 0
    dates: Counter[str] = field(default_factory=Counter)  # how often each spelling comes
    scores: Counter[str] = field(default_factory=Counter)
    names: set[str] = field(default_factory=set)  # in the column that is taken for the hotel's
    places: set[tuple[str, str]] = field(default_factory=set)  # only counted

    def names_are_hotels(self, has_guest_column: bool, is_hotel_given: bool) -> bool:
        """A bare "name" is the hotel's in some exports and the reviewer's in others."""
        sound_like_hotels = sum(bool(_HOTEL_WORD.search(name)) for name in self.names) >= 0.3 * len(self.names)
        if self.places:
            return len(self.names) <= 1.5 * len(self.places) or sound_like_hotels
        if is_hotel_given:
            return False
        return has_guest_column or sound_like_hotels or len(self.names) <= self.rows / 3


def survey_table(table: Table, columns: Mapping[str, int]) -> Survey:
    survey, surveyed_cells = Survey(), cell_picker(columns, _SurveyedCells)
    for row in table.rows():
        survey.rows += 1
        if isinstance(row, Row):
            cells = surveyed_cells(row)
            survey.dates[day_part(cells.date.strip()[:80])] += 1
            survey.scores[cells.score[:40]] += 1
            survey.names.add(cells.hotel[: limits.NAME_CHARACTERS])
            if cells.address or cells.lat:
                survey.places.add((cells.address[: limits.NAME_CHARACTERS], cells.lat[: limits.NAME_CHARACTERS]))
    return survey
