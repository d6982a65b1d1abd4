"""Cleaning single cells: texts and numbers."""

import html
import math
import re
import unicodedata
from functools import lru_cache

from recommender.language.words import UNSPACED

_MISSING = frozenset({"", "na", "n/a", "n a", "#n/a", "nan", "nat", "null", "none", "nil", "-", "--"})
_PLACEHOLDERS = _MISSING | {"no negative", "no positive", "there are no comments available for this review"}
_LINE_BREAK = re.compile(r"(?:_x000D_|\r)\n?|<br\s*/?>|</p>", re.I)
_MARKUP = re.compile(
    r"</?(?:p|b|i|em|strong)>|\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\u200b\ufeff\ud800-\udfff]", re.I
)
_R_ESCAPE = re.compile(r"<U\+(0000|000[1-9A-F]|0010)?([0-9A-F]{4})>")  # as R writes what its locale lacks
_ENTITY = re.compile(r"&#?\w{1,8};")
_PAIR = re.compile(r"[\[(]? ?(-?\d{1,2}\.\d+)[,; ]+(-?\d{1,3}\.\d+) ?[\])]?")
_FIRST_KANA = "\u3041"
_YES = "yes y true t 1 1.0 x ✓ oui ja si sí sì sim evet да 是 有".split()
_NO = "no n false f 0 0.0 non nein nee não hayır нет 否 无".split()
_TICKS = dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False)


def plain(cell: object) -> str:
    """A cell of any file as the text that a CSV would hold."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    if isinstance(cell, float):
        return "" if math.isnan(cell) else str(cell).removesuffix(".0")
    return "" if cell is None else str(cell)


def clean_text(text: str) -> str | None:
    if not text:
        return None
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text or not text.isprintable():
        text = _R_ESCAPE.sub(lambda code: chr(int((code[1] or "") + code[2], 16)), text)
        text = _MARKUP.sub("", _LINE_BREAK.sub("\n", text)).replace("\xa0", " ")
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    text = text.strip()
    if text[:2] in ("'=", "'+", "'-", "'@"):  # how an export keeps a spreadsheet from running it
        text = text[1:]
    return None if len(text) < 50 and text.lower() in _PLACEHOLDERS else text


@lru_cache(maxsize=10_000)
def clean_name(text: str) -> str | None:
    return " ".join((clean_text(text) or "").split()) or None


def is_missing(text: str) -> bool:
    return text.strip().lower() in _MISSING


def word_count(text: str) -> float:
    """In a script without spaces, two characters make a word, or five where they are letters, as in Thai."""
    unspaced = () if text.isascii() else UNSPACED.findall(text)
    return len(text.split()) + sum(1 / 2 if character >= _FIRST_KANA else 1 / 5 for character in unspaced)


def plain_number(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower().replace(",", ".").replace("−", "-")


def parse_degrees(text: str, limit: float) -> float | None:
    try:
        degrees = float(plain_number(text).strip("°'"))
    except ValueError:
        return None
    return degrees if abs(degrees) <= limit else None


def parse_pair(text: str) -> tuple[str, str] | None:
    """The two figures of "[48.85, 2.35]"."""
    found = _PAIR.fullmatch(text.strip())
    return (found[1], found[2]) if found else None


def parse_tick(text: str) -> bool | None:
    return _TICKS.get(text.strip().lower())
