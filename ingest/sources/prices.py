"""Amounts of money and their currencies."""

import re
import unicodedata
from functools import cache

_FIGURE = re.compile(r"\d[\d.,'\s\xa0\u202f]*")
_EXPONENT = re.compile(r"\d(?:[.,]\d+)?e\+?0?\d", re.I)
_TOKEN = re.compile(r"[A-Z]{1,3}\$|[^\W\d_]+|[^\w\s.,]")
_SHARED_SIGNS = "$¥"  # Inside Airbnb writes $ for every country's money
_LOCAL_SIGNS = {"US$": "USD", "S$": "SGD", "AU$": "AUD", "zł": "PLN", "Kč": "CZK", "₺": "TRY", "TL": "TRY", "฿": "THB",
                "₽": "RUB", "Rp": "IDR", "RM": "MYR", "円": "JPY", "元": "CNY", "원": "KRW",
                "euro": "EUR", "euros": "EUR"}  # fmt: skip
_LONGEST = 60


def parse_amount(text: str, decimal_mark: str | None = None) -> float | None:
    """None for a range, or for an old price beside the new one."""
    from price_parser import Price

    text = unicodedata.normalize("NFKC", text)
    if _EXPONENT.fullmatch(text):
        return float(text.replace(",", ".")) or None
    if len(text) > _LONGEST or len(_FIGURE.findall(text)) != 1 or re.search(r"-\s*\d", text):
        return None
    return Price.fromstring(text, decimal_separator=decimal_mark).amount_float or None


def currency_in(text: str) -> str | None:
    """The ISO code of a sign or code that leaves no doubt."""
    return next((_signs()[token] for token in _TOKEN.findall(text[:200]) if token in _signs()), None)


@cache
def currency_codes() -> frozenset[str]:
    from babel.core import get_global

    spans = (span for spans in get_global("territory_currencies").values() for span in spans)
    return frozenset(code for code, _start, end, is_tender in spans if is_tender and (not end or end[0] >= 2015))


@cache
def _signs() -> dict[str, str]:
    from babel import Locale

    signs = {sign: code for code, sign in Locale("en").currency_symbols.items() if sign not in _SHARED_SIGNS}
    return signs | {code: code for code in currency_codes()} | _LOCAL_SIGNS
