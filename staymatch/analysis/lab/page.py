"""The lab's HTML page."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, cycle
from pathlib import Path

import numpy as np

from staymatch.analysis import charts
from staymatch.analysis.lab.results import Comparison
from staymatch.analysis.lab.texts import Texts
from staymatch.analysis.lab.tokens import Tokenizer
from staymatch.analysis.pages import write_page

CLASSES_DRAWN = 12


def write_lab_page(path: Path, name: str, data: Texts, comparison: Comparison) -> None:
    drawn = [label for label, _ in Counter(data.labels).most_common(CLASSES_DRAWN)]
    pictures = {"balance": charts.bars(comparison.classes), "lengths": _draw_lengths(data, drawn)}
    clouds = _draw_clouds(data, drawn, comparison.language)
    write_page(path, "lab.html", name=name, pictures=pictures, clouds=clouds, **vars(comparison))


def _draw_lengths(data: Texts, drawn: Sequence[str]) -> str:
    lengths, labels = np.array([len(text.split()) for text in data.texts]), np.array(data.labels)
    edges = np.linspace(0, np.percentile(lengths, 97) + 1, 16)
    middles = ((edges[:-1] + edges[1:]) / 2).tolist()
    curves = {}
    for label in drawn:
        in_class = lengths[labels == label]
        counts, _ = np.histogram(in_class, edges)
        curves[label] = middles, (100 * counts / len(in_class)).tolist()
    return charts.lines(curves, "Words", "% of the class")


def _draw_clouds(data: Texts, drawn: Sequence[str], language: str) -> dict[str, str | None]:
    texts = [set(filter(str.isalpha, words)) for words in Tokenizer(language, "words")(data.texts)]
    everywhere = Counter(chain.from_iterable(texts))
    clouds = {}
    for label, colour in zip(drawn, cycle(charts.SERIES)):
        in_class = [words for words, given in zip(texts, data.labels, strict=True) if given == label]
        share, own = len(in_class) / len(texts), Counter(chain.from_iterable(in_class))
        # Beyond its share: otherwise every class's cloud would show the same common words.
        surplus = {word: count - everywhere[word] * share for word, count in own.items()}
        clouds[label] = charts.word_cloud(surplus, colour)
    return clouds
