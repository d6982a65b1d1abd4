"""The quick reader: a small network over whole English words, which the careful one taught."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.reading.channels import CHANNELS
from ingest.reading.quick_words import SHAPES, QuickWords, shape
from ingest.reading.windows import UNREAD, Logits, Windows
from recommender.language.runtime import open_session
from recommender.language.words import Words

WORDS_AT_ONCE = 1_000  # so that a layer's numbers stay in the processor's cache


class QuickReader:
    def __init__(self, network: Path, known_words: QuickWords) -> None:
        self._session, self._known = open_session(network), known_words

    def logits(self, words: Words, boxes: NDArray[np.intp], windows: Windows) -> Logits:
        """A row for every word, of which those in `windows` are filled in. `boxes` has each sentence's."""
        rows = words.each(self._known.row, np.int64)
        styles = words.each(shape, np.int64) + SHAPES * boxes[words.text]
        logits, is_unread = np.empty((len(rows), CHANNELS), np.float32), np.ones(len(rows), bool)
        for length in np.unique(windows.length).tolist():
            alike, at_once = np.flatnonzero(windows.length == length), WORDS_AT_ONCE // length
            for chosen in np.split(alike, range(at_once, len(alike), at_once)):
                places = windows.start[chosen, None] + np.arange(length)
                (found,) = self._session.run(None, {"words": rows[places], "styles": styles[places]})
                is_kept = (places >= windows.keep_from[chosen, None]) & (places < windows.keep_to[chosen, None])
                kept = places[is_kept]
                logits[kept] = found.reshape(-1, CHANNELS) if is_kept.all() else found[is_kept]
                is_unread[kept] = False
        logits[is_unread] = UNREAD
        return logits
