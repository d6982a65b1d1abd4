"""What a column holds, from a sample of its rows."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from functools import cached_property
from statistics import fmean

from ingest.sources.dates import day_part, is_in_figures
from ingest.sources.scores import parse_mark
from ingest.sources.values import clean_text, parse_pair, parse_tick, word_count

TRIED = 100  # values, for any one question
MOST = 0.7
PROSE_WORDS = 4

_NUMBER = re.compile(r"\D{0,6}\d[\d.,' ]*(?:e[+-]\d+)?(?:\s?[^\W\d]{0,12}|\W{0,3}|\s?/\s?\w+)", re.I)
_CODE = re.compile(r"(?=.*\d)(?=.*[a-z])[\w:/=+-]+|[\w=-]{20,}|\d+(?:-\d+)+", re.I | re.A)
_NO_CODE = re.compile(r"(?:EUR|USD|GBP|Rp)\d+|\d+[A-Z]{3}|bubble_\d\d")
_NUMBERED_NAME = re.compile(r"[^\W\d]{4,}[^\d]*\d+\.?")
_SENTENCE = re.compile(r" \w{3,}[.!]$|\w{3}[。！]$")
_YEAR = re.compile(r"(?<![\d.,])(?:19|20|25)\d\d(?![\d,]|\.\d{3})|\d[ -][^\W\d]{3,}[ -]\d\d$")


class Kind(StrEnum):
    EMPTY = "empty"
    OBJECT = "object"  # JSON, whose fields are columns of their own
    TICK = "tick"
    URL = "url"
    POSITION = "position"
    DATE = "date"
    NUMBER = "number"
    CODE = "code"
    WORDS = "words"
    PROSE = "prose"


class Profile:
    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = [clean_text(cell[:2_000]) or "" for cell in cells]
        self.values = [cell for cell in self.cells if cell]
        self.distinct = list(dict.fromkeys(self.values))

    def some(self, count: int) -> list[str]:
        """Different values, from all through the sample."""
        return self.distinct[:: len(self.distinct) // count + 1]

    def share(self, is_so: Callable[[str], object]) -> float:
        tried = self.values[:: len(self.values) // TRIED + 1]
        return fmean(bool(is_so(value)) for value in tried) if tried else 0

    @property
    def variety(self) -> float:
        """1 where no value comes twice."""
        return len(self.distinct) / max(len(self.values), 1)

    @cached_property
    def words(self) -> float:
        return fmean(map(word_count, self.some(TRIED))) if self.values else 0

    @cached_property
    def kind(self) -> Kind:
        if not self.values:
            return Kind.EMPTY
        shapes: dict[Kind, Callable[[str], object]] = {
            Kind.OBJECT: lambda value: value.startswith(("{", "[{")),
            Kind.TICK: lambda value: parse_tick(value) is not None and not value[0].isdigit(),
            Kind.URL: lambda value: value.lstrip("['\"").startswith(("http://", "https://", "www.", "/Hotel_Review")),
            Kind.POSITION: parse_pair,
            Kind.DATE: _is_date,
            Kind.CODE: _is_code,
            Kind.NUMBER: _is_number,
        }
        kind = next((kind for kind, has_shape in shapes.items() if self.share(has_shape) >= MOST), None)
        is_prose = self.words >= PROSE_WORDS or self.share(is_sentence) >= MOST
        return kind or (Kind.PROSE if is_prose else Kind.WORDS)

    def variation(self, groups: Sequence[Hashable]) -> float | None:
        """The share of rows in groups within which it varies. None where no group has two values to compare."""
        grouped = defaultdict(list)
        for group, cell in zip(groups, self.cells, strict=True):
            if cell:
                grouped[group].append(cell)
        several = [cells for cells in grouped.values() if len(cells) > 1]
        return sum(len(cells) for cells in several if len(set(cells)) > 1) / sum(map(len, several)) if several else None


def is_sentence(value: str) -> bool:
    return bool(_SENTENCE.search(value))


def _is_date(value: str) -> bool:
    """A bare figure may be a date as Excel or Unix counts them, but only a heading can say so."""
    if value.replace(".", "", 1).isdigit():
        return bool(re.fullmatch(r"20[0-3]\d\.(0[1-9]|1[0-2])", value))
    value = day_part(value) if len(value) <= 60 else value
    is_short = len(value) <= 60 and word_count(value) <= 9
    return is_short and (is_in_figures(value) or (bool(_YEAR.search(value)) and _has_month(value)))


def _has_month(value: str) -> bool:
    from ingest.sources.worded_dates import languages_of  # dateparser is slow to load

    return bool(languages_of([value]))


def _is_number(value: str) -> bool:
    """With a unit or a scale, or without. "Guest 7" is a name."""
    mark = parse_mark(value)
    if mark and mark.scale:
        return True
    is_scored = mark and word_count(value) <= 3 and re.search(r"^\d|\d[.,]\d", value)
    return bool(is_scored or (_NUMBER.fullmatch(value) and not _NUMBERED_NAME.fullmatch(value)))


def _is_code(value: str) -> bool:
    return bool(_CODE.fullmatch(value)) and not _NO_CODE.fullmatch(value)
