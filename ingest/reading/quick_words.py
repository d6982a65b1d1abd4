"""How the quick reader knows a word: by its row in a table of English words, and by its shape."""

import zlib
from collections.abc import Sequence

from ingest.reading.channels import Box

PREFIX_LETTERS = 4  # an unknown word is often a misspelt one
PREFIX_ROWS = 2048
SHAPES = 3
STYLES = SHAPES * len(Box)


class QuickWords:
    def __init__(self, known: Sequence[str]) -> None:
        self.rows = {word: PREFIX_ROWS + number for number, word in enumerate(known)}

    def __len__(self) -> int:
        return PREFIX_ROWS + len(self.rows)

    def row(self, word: str) -> int:
        return self.rows.get(word.lower()) or prefix_row(word)


def prefix_row(word: str) -> int:
    prefix = "0" if word[0].isdigit() else word[:PREFIX_LETTERS].lower()
    return zlib.crc32(prefix.encode(errors="replace")) % PREFIX_ROWS


def shape(word: str) -> int:
    """Without punctuation, a capital is the main sign of a new sentence."""
    return 0 if not word[0].isupper() else 2 if word.isupper() else 1
