"""The quick reader: a small network over whole English words, which the careful one taught."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.reading.channels import CHANNELS, Box
from ingest.reading.quick_words import SHAPES, QuickWords, shape
from ingest.reading.windows import UNREAD, Logits, Windows
from recommender.language.runtime import open_session
from recommender.language.words import Indices, Words

WORDS_AT_ONCE = 1_000  # so that a layer's numbers stay in the processor's cache


class QuickReader:
    def __init__(self, network: Path, vectors: Path, known_words: QuickWords, for_boxes: Path | None = None) -> None:
        """Boxes are plainer than prose, so a smaller network can take them. Both start from the words' `vectors`."""
        self._for_prose, self._known = open_session(network), known_words
        self._vectors = np.load(vectors, allow_pickle=False)
        self._for_boxes = open_session(for_boxes) if for_boxes else self._for_prose

    def logits(self, words: Words, boxes: NDArray[np.intp], windows: Windows) -> Logits:
        """A row for every word, of which those in `windows` are filled in. `boxes` has each sentence's."""
        rows = words.each(self._known.row, np.int64)
        styles = words.each(shape, np.int64) + SHAPES * boxes[words.text]
        logits, is_unread = np.empty((len(rows), CHANNELS), np.float32), np.ones(len(rows), bool)
        is_prose = boxes[windows.sentence] == Box.FREE
        has_margin = windows.keep_to - windows.keep_from < windows.length
        for session, is_its in ((self._for_prose, is_prose), (self._for_boxes, ~is_prose)):
            for chosen in _of_one_length(windows, is_its):
                places = windows.start[chosen, None] + np.arange(windows.length[chosen[0]])
                (found,) = session.run(None, {"words": self._vectors.take(rows[places], 0), "styles": styles[places]})
                if has_margin[chosen].any():
                    is_kept = (places >= windows.keep_from[chosen, None]) & (places < windows.keep_to[chosen, None])
                    places, found = places[is_kept], found[is_kept]
                logits[places], is_unread[places] = found, False
        logits[is_unread] = UNREAD
        return logits


def _of_one_length(windows: Windows, is_wanted: NDArray[np.bool_]) -> Iterator[Indices]:
    """The windows' numbers, a few at a time, so that nothing is padded."""
    for length in np.unique(windows.length[is_wanted]).tolist():
        alike, at_once = np.flatnonzero(is_wanted & (windows.length == length)), WORDS_AT_ONCE // length
        yield from np.split(alike, range(at_once, len(alike), at_once))
