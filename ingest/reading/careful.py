"""The careful reader: the multilingual model, fine-tuned. It is about fifty times slower than the quick one."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ingest.reading.windows import Logits, Windows
from recommender.language.tagger import Tagger
from recommender.language.words import Words


def careful_logits(
    tagger: Tagger, words: Words, boxes: NDArray[np.intp], windows: Windows
) -> Iterator[tuple[slice, Logits]]:
    """For each window, the words that it answers for, and their rows."""
    for number, start in enumerate(windows.start.tolist()):
        logits = tagger.logits(words.written[start : start + windows.length[number]], boxes[windows.sentence[number]])
        kept = slice(windows.keep_from[number], windows.keep_to[number])
        yield kept, logits[kept.start - start : kept.stop - start]
