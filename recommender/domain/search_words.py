"""The words by which a text can be found. They are cut here, so that both databases find and mark the same ones.

A word is in lower case and has no accents. A script without spaces gives every run of one to three characters.
Databases hold these words: raise `RECIPE` in storage/word_index.py when they change.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

LONGEST_WORD = 200
LONGEST_RUN = 3  # with pairs alone, 東京都 would be found in a text that has 東京 and 京都

# Thai, Lao, Burmese, Khmer, kana and Chinese characters; and Hangul, whose particles are joined to its nouns.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff"
)
_NEGATED = "ain aren can couldn didn doesn don hadn hasn haven isn mustn needn shouldn wasn weren won wouldn".split()
_WORD = re.compile(rf"(?P<run>[{_UNSPACED}]+)|(?ai:{'|'.join(_NEGATED)}) [tT](?![^ ])|[^ {_UNSPACED}]+")
_CHARACTER = re.compile(".[\u3099\u309a\uff9e\uff9f]?")  # with kana's voicing mark, where that is written apart
_ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u0652\u0670]")  # and Hebrew's and Arabic's vowel marks
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_NO_LETTERS = "\u02bc\ufe0e\ufe0f\u20e3"  # an apostrophe and parts of emoji, which Unicode lists as letters or marks

_ASCII_BLANKED = bytes(code if code < 128 and chr(code).isalnum() else 32 for code in range(256)).lower()
# It looks for the rare ending first, which is ten times quicker.
_ASCII_NEGATION = re.compile(f"n t (?:{'|'.join(f'(?<= {verb} t )' for verb in _NEGATED)})")


class Word(NamedTuple):
    form: str
    start: int
    end: int


def located_words(text: str, shortest_run: int = 1) -> Iterator[Word]:
    """A query needs only the longest runs, while a text needs all that a query could ask for."""
    for found in _WORD.finditer(text.translate(_BLANKS)):
        if found["run"]:
            yield from _runs(found, shortest_run)
        elif form := plain_word(found[0]):
            yield Word(form, *found.span())


def indexed_words(text: str) -> str:
    """The forms of `located_words`, between spaces. Ingest waits for this, so ASCII takes a short cut."""
    if text.isascii():
        return _ASCII_NEGATION.sub("nt ", f" {text} ".encode().translate(_ASCII_BLANKED).decode())
    return " ".join(
        " ".join(word.form for word in _runs(found, 1)) if found["run"] else plain_word(found[0])
        for found in _WORD.finditer(text.translate(_BLANKS))
    )


@lru_cache(maxsize=50_000)
def plain_word(written: str) -> str:
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", written).casefold()).translate(_UNDECOMPOSED)
    return unicodedata.normalize("NFC", letters).translate(_BLANKS).replace(" ", "")[:LONGEST_WORD]


def _runs(found: re.Match[str], shortest: int) -> Iterator[Word]:
    characters = list(_CHARACTER.finditer(found.string, *found.span()))
    forms = [plain_word(character[0]) for character in characters]
    for length in range(min(shortest, len(forms)), LONGEST_RUN + 1):
        for first in range(len(forms) - length + 1):
            form = "".join(forms[first : first + length])
            yield Word(form, characters[first].start(), characters[first + length - 1].end())


class _Blanks(dict[int, str]):
    """For `str.translate`: a space for all that is no part of a word."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        is_kept = unicodedata.category(character)[0] in "LMN" and character not in _NO_LETTERS
        return self.setdefault(code, character if is_kept else " ")


_BLANKS = _Blanks()
