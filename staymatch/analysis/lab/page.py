"""The lab's HTML page."""

from collections import Counter
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np

from staymatch.analysis import charts
from staymatch.analysis.lab.texts import Texts
from staymatch.analysis.lab.tokens import Tokenizer
from staymatch.analysis.pages import write_page

CLASSES_DRAWN = 12


def write_lab_page(path: Path, name: str, data: Texts, result: dict[str, Any]) -> None:
    words = Tokenizer(result["language"], "words")(data.texts)
    lengths, labels = np.array([len(text.split()) for text in data.texts]), np.array(data.labels)
    edges = np.linspace(0, np.percentile(lengths, 97) + 1, 16)
    everywhere = Counter(word for text in words for word in set(text) if word.isalpha())
    curves, clouds = {}, {}
    for (label, size), colour in zip(Counter(data.labels).most_common(CLASSES_DRAWN), cycle(charts.SERIES)):
        counts, _ = np.histogram(lengths[labels == label], edges)
        curves[label] = ((edges[:-1] + edges[1:]) / 2).tolist(), (100 * counts / size).tolist()
        own = Counter(word for i in np.flatnonzero(labels == label) for word in set(words[i]) if word.isalpha())
        # Beyond its share: otherwise every class's cloud would show the same common words.
        surplus = {word: count - everywhere[word] * size / len(words) for word, count in own.items()}
        clouds[label] = charts.word_cloud(surplus, colour)
    pictures = {"balance": charts.bars(result["classes"]), "lengths": charts.lines(curves, "Words", "% of the class")}
    write_page(path, "lab.html", name=name, pictures=pictures, clouds=clouds, **result)
