"""The amount and the currency in the words that the reader marked as a nightly ceiling."""

import re
from dataclasses import dataclass

from recommender.wishes.currencies import currencies_beside
from recommender.wishes.marks import Mark

_AMOUNT = re.compile(
    r"(?P<whole>\d{1,3}(?:[.,' ]\d{3}(?!\d)){1,2}|\d{1,9})(?:[.,](?P<fraction>\d\d?))? ?(?P<unit>[kк]\b|тыс|[千万만])?",
    re.IGNORECASE,
)
_UNITS = {"k": 1_000, "к": 1_000, "тыс": 1_000, "千": 1_000, "万": 10_000, "만": 10_000}
_DIGITS = "one two three four five six seven eight nine".split()
_TENS = "ten twenty thirty forty fifty sixty seventy eighty ninety".split()
_NUMBER_WORDS = {
    **{word: number for number, word in enumerate(_DIGITS, 1)},
    **{word: 10 * number for number, word in enumerate(_TENS, 1)},
    **{word: number for number, word in enumerate("一二三四五六七八九", 1)},
    "两": 2,
}
_POWER_WORDS = {"hundred": 100, "thousand": 1_000, "十": 10, "百": 100, "千": 1_000, "万": 10_000}


@dataclass(frozen=True)
class Ceiling:
    amount: float
    currencies: frozenset[str]  # what the one that was named can be; empty if none was


def ceiling(text: str, mark: Mark) -> Ceiling | None:
    """The mark may hold only part of a number such as 1,200, or both ends of a range."""
    written = [found for found in _AMOUNT.finditer(text) if found.start() < mark.end and mark.start < found.end()]
    if not written:
        amount: float = _in_words(text[mark.start : mark.end])
        return Ceiling(amount, currencies_beside(text, mark.start, mark.end)) if amount else None
    amount = max(map(_in_figures, written))
    return Ceiling(amount, currencies_beside(text, written[0].start(), written[-1].end())) if amount else None


def _in_figures(found: re.Match[str]) -> float:
    number = float(re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "0"))
    number *= _UNITS.get((found["unit"] or "").lower(), 1)
    return int(number) if number.is_integer() else number


def _in_words(said: str) -> int:
    """English and Chinese numerals, as in "two hundred and fifty". What is unclear, such as "one fifty", gives 0."""
    total, pending = 0, 0
    for word in re.findall(r"[a-z]+|\w", said.lower()):
        if total and _POWER_WORDS.get(word, 0) > total:
            return 0
        if word in _POWER_WORDS:
            total, pending = total + (pending or 1) * _POWER_WORDS[word], 0
        elif word in _NUMBER_WORDS:
            if pending % 10:
                return 0
            pending += _NUMBER_WORDS[word]
    is_cut_short = total and 0 < pending < 10  # 三百五 is 350
    return 0 if is_cut_short else total + pending
