"""The careful reader: the multilingual model, fine-tuned. It is about fifty times slower than the quick one."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ingest.reading.windows import Logits, Windows
from recommender.language.tagger import Tagger
from recommender.language.words import Words

STOCK_WORDS = 3  # "Nada" and "La situation" come again and again, and even one word goes through all the weights


def careful_logits(
    tagger: Tagger, words: Words, boxes: NDArray[np.intp], windows: Windows
) -> Iterator[tuple[slice, Logits]]:
    """For each window, the words that it answers for, and their rows."""
    for number, start in enumerate(windows.start.tolist()):
        written, box = words.written[start : start + windows.length[number]], int(boxes[windows.sentence[number]])
        is_stock = len(written) <= STOCK_WORDS
        logits = _remembered(tagger, tuple(written), box) if is_stock else tagger.logits(written, box)
        kept = slice(windows.keep_from[number], windows.keep_to[number])
        yield kept, logits[kept.start - start : kept.stop - start]


@lru_cache(maxsize=5_000)
def _remembered(tagger: Tagger, written: tuple[str, ...], box: int) -> Logits:
    return tagger.logits(written, box)
