"""How pleased the writers of a few of the sample's rows sound."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING

from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet

if TYPE_CHECKING:
    from ingest.reading.models import Models

ROWS_READ = 24
CHARACTERS_READ = 400
CLEAR = 0.1


def tones_of(sheet: Sheet, rows: Sequence[int]) -> dict[int, float]:
    """From -1 to 1, by the rows' places in the sample. Rows without words that the reader knows are left out."""
    texts = sheet.texts()
    cells = {field: sheet.cells(field) for field in (*TEXT_FIELDS, "title")}
    return _tones(cells, [row for row in rows if texts[row]])


def tone_of_column(column: Column) -> float:
    texts = column.holds.distinct
    return fmean(_tones({"text": texts}, range(len(texts))).values() or [0])


def _tones(texts: Mapping[str, Sequence[str]], rows: Sequence[int]) -> dict[int, float]:
    from ingest.reading.findings import ReviewTexts
    from ingest.reading.reader import read

    reviews = [
        ReviewTexts(row, 0, **{field: cells[row][:CHARACTERS_READ] or None for field, cells in texts.items()})
        for row in rows[:: len(rows) // ROWS_READ + 1]
    ]
    if not reviews:
        return {}
    tones = read(reviews, _models()).readings.tone
    return {review.id: float(tone) for review, tone in zip(reviews, tones, strict=True) if tone and math.isfinite(tone)}


@cache
def _models() -> "Models":
    from ingest.reading.models import starter_models
    from recommender.domain.catalogue import load_catalogue

    return starter_models(load_catalogue())
