"""Dates in words, in any language and among other words: "Comentó el: 21 de junio de 2025", "Edited a year ago"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from enum import Enum, auto
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from dateparser.date import DateDataParser

from ingest.sources.dates import Dated
from recommender.domain.text import fold
from recommender.language.base_model import LANGUAGES
from recommender.language.words import UNSPACED

MOST_LANGUAGES = 12
MOST_WORDS = 12
_BUDDHIST_ERA = 543  # Thai years

_LANGUAGES = ["en", *sorted(LANGUAGES - {"en", "ku", "no"}), "nb", "zh-Hant"]
_DATE_WORDS = """january february march april may june july august september october november december
    year month week day hour minute ago""".split()
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)|\d[ -][^\W\d]{3,}[ -]\d\d$")
_BUDDHIST_YEAR = re.compile(r"(?<!\d)25[3-9]\d(?!\d)")
_BETWEEN = re.compile(r"[\s:：|·•()]+")


class _Form(Enum):
    WHOLE = auto()
    YEARLESS = auto()
    RELATIVE = auto()


_SETTINGS: dict[_Form, dict[str, Any]] = {
    _Form.WHOLE: {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["month", "year"], "PREFER_DAY_OF_MONTH": "first"},
    _Form.YEARLESS: {"PARSERS": ["absolute-time"], "REQUIRE_PARTS": ["day", "month"], "PREFER_DATES_FROM": "past"},
    _Form.RELATIVE: {"PARSERS": ["relative-time"]},
}


def languages_of(texts: Iterable[str]) -> tuple[str, ...]:
    """Few that between them know the dates' words. "Listopad" is November or October by the company that it keeps."""
    unexplained = [found for text in texts if (found := _knowing(text))]
    chosen: list[str] = []
    while unexplained and len(chosen) < MOST_LANGUAGES:
        counts = Counter(language for found in unexplained for language in found)
        chosen.append(max(counts, key=lambda language: (counts[language], -_LANGUAGES.index(language))))
        unexplained = [found for found in unexplained if chosen[-1] not in found]
    return tuple(chosen)


@lru_cache(50_000)
def parse_worded(text: str, languages: tuple[str, ...], today: date | None, counts_back: bool) -> Dated | None:
    """The longest run of its words that is a date."""
    text = _BUDDHIST_YEAR.sub(lambda year: str(int(year[0]) - _BUDDHIST_ERA), text)
    has_year, knowing = bool(_YEAR.search(text)), _knowing(text)
    forms = [_Form.WHOLE] if has_year else [_Form.YEARLESS, *[_Form.RELATIVE] * counts_back] if today else []
    # A rare month may be in none of the file's languages, which were told from a sample.
    likely = [language for language in languages if language in knowing] or knowing[:3]
    runs = (run for run in _runs(text) if bool(_YEAR.search(run)) == has_year and _knowing(run))
    for run, language, form in ((run, language, form) for run in runs for language in likely for form in forms):
        found = _parser(language, form, None if has_year else today).get_date_data(run)
        if found.date_obj:
            return Dated(found.date_obj.date(), is_rough=form is _Form.RELATIVE or found.period != "day")
    return None


def _runs(text: str) -> Iterator[str]:
    words = _BETWEEN.split(text.strip())[:MOST_WORDS]
    for length in range(len(words), 0, -1):
        for start in range(len(words) - length + 1):
            yield " ".join(words[start : start + length])


@lru_cache(200)
def _parser(language: str, form: _Form, today: date | None) -> DateDataParser:
    base = {"RELATIVE_BASE": datetime.combine(today, time(23, 59))} if today else {}
    settings: Any = _SETTINGS[form] | base
    return DateDataParser([language], settings=settings)


def _knowing(text: str) -> list[str]:
    """The languages that know most of its letters: "junio" counts for more than "de"."""
    letters: Counter[str] = Counter()
    for word in _words(text):
        letters.update(dict.fromkeys(_languages_by_word().get(word, ()), len(word)))
    most = max(letters.values(), default=0)
    return [language for language in _LANGUAGES if letters[language] >= 0.6 * most > 0]


def _words(text: str) -> set[str]:
    spaced = UNSPACED.sub(r" \g<0> ", re.sub(r"[\d\\]+", " ", text))
    return {word for word in fold(spaced).split() if len(word) > 1 or not word.isascii()}


@cache
def _languages_by_word() -> dict[str, set[str]]:
    """From dateparser's own data. To let it try each language in turn takes seconds."""
    found: dict[str, set[str]] = {}
    for language in _LANGUAGES:
        known = import_module(f"dateparser.data.date_translation_data.{language}").info
        relative = [*known["relative-type"].items(), *known["relative-type-regex"].items()]
        phrases = [phrase for word in _DATE_WORDS for phrase in known.get(word, ())]
        phrases += [phrase for meaning, spellings in relative if meaning.endswith("ago") for phrase in spellings]
        for word in _words(" ".join(phrases)):
            found.setdefault(word, set()).add(language)
    return found
