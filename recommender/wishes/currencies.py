"""The currency that a traveller names beside an amount: by its sign, its code, or its name in any language."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol, get_territory_currencies

SHORTEST_NAME = 4  # letters; shorter words of a name are mostly "de" and "del"
PLURALS = (None, 2, 100)  # counts that bring out a name's forms
# Short and spoken names, which Unicode's lists lack or give to several currencies.
_EVERYDAY = {
    "GBP": "£ gbp quid", "USD": "US usd buck bucks", "EUR": "eur", "CHF": "chf", "JPY": "yen 円", "CNY": "rmb 元 块",
    "KRW": "won 원", "RUB": "руб", "ZAR": "R",  # noqa: RUF001
}  # fmt: skip

_SIGN = r"[A-Z]{0,3}[^\w\s.,:;!?()<>~=+'\"/-]"
_BEFORE = re.compile(rf"(?:(?:{_SIGN}|\b[A-Z]{{3}}|\b[a-z]{{2,3}}) ?|\b[A-Z][a-z]?)$")
_AFTER = re.compile(rf"(?:[.,]-)? ?({_SIGN}|[^\W\d]+)(?: ([^\W\d]+))?")
_RUNS_ON = re.compile("[\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]")  # scripts that run a name into the next word


def currencies_beside(text: str, start: int, end: int) -> frozenset[str]:
    """What it can be, since "$" and "francs" are many. Empty if none is named at this span."""
    before, after = _BEFORE.search(text[:start]), _AFTER.match(text, start + len(text[start:end].rstrip()))
    named = [_named(before[0].strip())] if before else []
    if after and (first := _named(after[1])):
        named += [first, _named(after[2] or "")]  # "Swiss francs", "dollars canadiens"
    meanings = [codes for codes in named if codes]
    return (frozenset.intersection(*meanings) or meanings[-1]) if meanings else frozenset()


def _named(word: str) -> frozenset[str]:
    index = _index()
    forms = [word[:length] for length in range(len(word), 0, -1)] if _RUNS_ON.match(word) else [word, word.lower()]
    return frozenset(next((index[form] for form in forms if form in index), ()))


@cache
def _index() -> dict[str, set[str]]:
    from recommender.language.base_model import LANGUAGES  # it loads numpy, which a search without words does not

    in_use = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    index: defaultdict[str, set[str]] = defaultdict(set)
    for locale in map(Locale, filter(localedata.exists, LANGUAGES)):
        for code in in_use:
            for form in _forms(code, locale):
                index[form].add(code)
    return dict(index) | {word: {code} for code, words in _EVERYDAY.items() for word in words.split()}


def _forms(code: str, locale: Locale) -> Iterator[str]:
    """Signs and codes as they are written, and the words of its name in lower case."""
    sign = get_currency_symbol(code, locale).rstrip(".")
    yield from (code, sign, sign if sign[-1].isalpha() else sign[-1])
    names = {get_currency_name(code, count, locale) for count in PLURALS} - {code}
    yield from (word for word in " ".join(names).lower().split() if len(word) >= SHORTEST_NAME or _RUNS_ON.match(word))
