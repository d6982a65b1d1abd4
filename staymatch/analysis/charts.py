"""Charts as data: addresses. In an image, a label from a file can only ever be text."""

import base64
import io
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from wordcloud import WordCloud

ACCENT, GOOD, BAD, GREY, INK = "#0f5c55", "#18704a", "#ad3c22", "#8d877b", "#1d2624"
SERIES = (ACCENT, "#c77d1a", "#5b62b5", BAD, "#3c9bb5", GREY)
NARROW = 3.7  # inches; at this width a label is 11 px high on a 390 px screen
TICK_LETTERS = 30  # that fit along an axis
_DASHES = "solid", (0, (4, 2)), (0, (1, 1.5))

_STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "font.size": 9,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "legend.frameon": False,
    "svg.fonttype": "none",
    "text.color": INK,
    "text.parse_math": False,
}


class Chart:
    axes: Axes
    address: str


@contextmanager
def chart(width: float = NARROW, height: float = 2.5) -> Iterator[Chart]:
    """Draw on `axes` inside the block. `address` is ready after it."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a glyph that our font lacks is drawn by the browser's
        figure, drawing, buffer = Figure((width, height), layout="constrained"), Chart(), io.BytesIO()
        drawing.axes = figure.add_subplot()
        yield drawing
        figure.savefig(buffer, format="svg", transparent=True, metadata={"Date": None})
    drawing.address = _address("svg+xml", buffer)


def bars(counts: Mapping[Any, float]) -> str:
    with chart(height=0.6 + 0.3 * len(counts)) as drawing:
        drawn = drawing.axes.barh(range(len(counts)), list(counts.values()), color=ACCENT, height=0.7)
        drawing.axes.set_yticks(range(len(counts)), [_short(str(name), 20) for name in counts])
        drawing.axes.bar_label(drawn, fmt="{:,.0f}", padding=3)
        drawing.axes.set(xticks=[], xmargin=0.3, yinverted=True)
        drawing.axes.spines["bottom"].set_visible(False)
    return drawing.address


def columns(counts: Mapping[Any, float], measure: str) -> str:
    names = [str(name) for name in counts]
    step = math.ceil(len(names) * (max(map(len, names)) + 1) / TICK_LETTERS)
    with chart() as drawing:
        drawing.axes.bar(range(len(names)), list(counts.values()), color=ACCENT)
        drawing.axes.set_xticks(range(0, len(names), step), names[::step])
        drawing.axes.set_ylabel(measure)
        drawing.axes.yaxis.set_major_formatter("{x:,.0f}")
    return drawing.address


def lines(
    series: Mapping[str, tuple[Sequence[float], Sequence[float]]], across: str, up: str, colours: Sequence[str] = SERIES
) -> str:
    with chart(height=2.4 + 0.2 * math.ceil(len(series) / 2)) as drawing:
        styles = ((colour, dashes) for dashes in cycle(_DASHES) for colour in colours)
        drawn = [
            drawing.axes.plot(x, y, linewidth=1.8, color=colour, linestyle=dashes)[0]
            for (x, y), (colour, dashes) in zip(series.values(), styles, strict=False)
        ]
        drawing.axes.set(xlabel=across, ylabel=up)
        names = [_short(name, 18) for name in series]
        drawing.axes.figure.legend(drawn, names, loc="outside lower center", ncols=2)
    return drawing.address


def roc_curves(false_rates: Sequence[float], true_rates: Mapping[str, Sequence[float]]) -> str:
    """Curves often coincide, so each is thinner than the one beneath it, with dashes and marks of its own."""
    with chart(height=3.3) as drawing:
        for number, (name, rates) in enumerate(true_rates.items()):
            line = {"color": SERIES[number], "linestyle": _DASHES[number], "linewidth": 3 - 0.8 * number}
            marks = {"marker": "os^"[number], "markevery": (2 + 3 * number, 9), "markerfacecolor": "white"}
            drawing.axes.plot(false_rates, rates, label=name, **line, **marks)  # type: ignore[arg-type]
        drawing.axes.set_xscale("function", functions=(lambda x: np.sqrt(np.clip(x, 0, None)), np.square))
        drawing.axes.set_xticks([0, 0.02, 0.1, 0.25, 0.5, 1], ["0", "0.02", "0.1", "0.25", "0.5", "1"])
        drawing.axes.set(xlim=(0, 1), ylim=(0, 1.03))
        drawing.axes.set(xlabel="False positive rate (square-root scale)", ylabel="True positive rate")
        drawing.axes.legend(loc="lower right", handlelength=3.5)
    return drawing.address


def word_cloud(weights: Mapping[str, float], colour: str) -> str | None:
    weights = {word: weight for word, weight in weights.items() if weight > 0 and len(word) < 30}
    if not weights:
        return None
    style = {"background_color": "white", "color_func": lambda *word, **place: colour, "prefer_horizontal": 1}
    sizes = {"min_font_size": 26, "max_font_size": 100, "relative_scaling": 0.3}
    cloud = WordCloud(findfont("DejaVu Sans"), 800, 560, 8, max_words=70, random_state=0, **style, **sizes)
    buffer = io.BytesIO()
    cloud.generate_from_frequencies(weights).to_image().quantize(16).save(buffer, "PNG")
    return _address("png", buffer)


def _short(label: str, letters: int) -> str:
    return label if len(label) <= letters else label[: letters - 1] + "…"


def _address(kind: str, buffer: io.BytesIO) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}"
