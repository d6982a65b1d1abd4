"""How unsure a reader is of a sentence."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from ingest.reading import channels
from ingest.reading.windows import Logits
from recommender.language.words import Words

_FAINT = -4.0  # a word with no logit above this adds nothing to speak of


def expected_mistakes(words: Words, logits: Logits) -> NDArray[np.float64]:
    """For each sentence, how many of its aspects, needs and alerts the reader's own odds expect to be wrong."""
    anchoring = logits[:, : channels.ALERTS.stop]
    word, channel = np.nonzero(anchoring > _FAINT)
    sureness = [softmax(logits[word, choice], axis=1).max(axis=1) for choice in (channels.POLARITY, channels.PRESENCE)]
    is_kind = [channel < channels.ASPECTS.stop, channel < channels.NEEDS.stop]
    right = np.zeros((words.texts, anchoring.shape[1]))
    there = np.zeros_like(right)
    np.maximum.at(there, (words.text[word], channel), expit(anchoring[word, channel]))
    np.maximum.at(right, (words.text[word], channel), expit(anchoring[word, channel]) * np.select(is_kind, sureness, 1))
    mistakes: NDArray[np.float64] = np.minimum(there, 1 - right).sum(axis=1)
    return mistakes
