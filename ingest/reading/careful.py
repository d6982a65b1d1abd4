"""The careful reader: the multilingual model, fine-tuned. It is about fifty times slower than the quick one."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ingest.reading.windows import Logits, Windows
from recommender.language.runtime import has_gpu
from recommender.language.tagger import Passage, Tagger
from recommender.language.words import Words

STOCK_WORDS = 3  # "Nada" and "La situation" come again and again, and even one word goes through all the weights


def careful_logits(
    tagger: Tagger, words: Words, boxes: NDArray[np.intp], windows: Windows
) -> Iterator[tuple[slice, Logits]]:
    """For each window, the words that it answers for, and their rows."""
    starts = windows.start.tolist()
    passages = [
        Passage(tuple(words.written[start : start + length]), box)
        for start, length, box in zip(starts, windows.length.tolist(), boxes[windows.sentence].tolist(), strict=True)
    ]
    read = tagger.logits_together(passages) if has_gpu() else _one_by_one(tagger, passages)
    for number, (start, logits) in enumerate(zip(starts, read, strict=True)):
        kept = slice(windows.keep_from[number], windows.keep_to[number])
        yield kept, logits[kept.start - start : kept.stop - start]


def _one_by_one(tagger: Tagger, passages: list[Passage]) -> Iterator[Logits]:
    for passage in passages:
        yield _remembered(tagger, passage) if len(passage.words) <= STOCK_WORDS else tagger.logits(*passage)


@lru_cache(maxsize=5_000)
def _remembered(tagger: Tagger, passage: Passage) -> Logits:
    return tagger.logits(*passage)
