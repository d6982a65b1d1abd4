"""Charts as data: addresses. In an image, a label from a file can only ever be text."""

import base64
import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from wordcloud import WordCloud

ACCENT, GOOD, BAD, GREY, INK = "#0f5c55", "#18704a", "#ad3c22", "#8d877b", "#1d2624"
SERIES = (ACCENT, "#c77d1a", "#5b62b5", BAD, "#3c9bb5", GREY)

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
def chart(width: float = 4.6, height: float = 2.7) -> Iterator[Chart]:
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
        drawing.axes.set_yticks(range(len(counts)), [str(name)[:30] for name in counts])
        drawing.axes.bar_label(drawn, fmt="{:,.0f}", padding=3)
        drawing.axes.set(xticks=[], xmargin=0.18, yinverted=True)
        drawing.axes.spines["bottom"].set_visible(False)
    return drawing.address


def columns(counts: Mapping[Any, float], measure: str) -> str:
    names, step = [str(name) for name in counts], -(-len(counts) // (10 if len(counts) <= 10 else 5))
    with chart() as drawing:
        drawing.axes.bar(range(len(names)), list(counts.values()), color=ACCENT)
        drawing.axes.set_xticks(range(0, len(names), step), names[::step])
        drawing.axes.set_ylabel(measure)
        drawing.axes.yaxis.set_major_formatter("{x:,.0f}")
    return drawing.address


def lines(
    series: Mapping[str, tuple[Sequence[float], Sequence[float]]], across: str, up: str, colours: Sequence[str] = SERIES
) -> str:
    with chart() as drawing:
        drawing.axes.set_prop_cycle(color=colours)
        drawn = [drawing.axes.plot(x, y, linewidth=1.8)[0] for x, y in series.values()]
        drawing.axes.set(xlabel=across, ylabel=up)
        drawing.axes.legend(drawn, [name[:30] for name in series])
    return drawing.address


def word_cloud(weights: Mapping[str, float], colour: str) -> str | None:
    weights = {word: weight for word, weight in weights.items() if weight > 0 and len(word) < 30}
    if not weights:
        return None
    style = {"background_color": "white", "color_func": lambda *word, **place: colour, "prefer_horizontal": 1}
    cloud = WordCloud(findfont("DejaVu Sans"), 900, 420, 8, max_words=70, max_font_size=110, random_state=0, **style)
    buffer = io.BytesIO()
    cloud.generate_from_frequencies(weights).to_image().quantize(16).save(buffer, "PNG")
    return _address("png", buffer)


def _address(kind: str, buffer: io.BytesIO) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(buffer.getvalue()).decode()}"
