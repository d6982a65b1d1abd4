"""Pictures of the clustered terms. Each is drawn twice, since a wide one shrunk to a phone cannot be read."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from scipy.cluster.hierarchy import dendrogram, leaves_list, linkage
from sklearn.manifold import TSNE

from ingest.fitting.terms.embedding import Vectors
from staymatch.analysis.charts import GREY, NARROW, chart
from staymatch.analysis.report.clusters import ClusteredTerms

TREE_TERMS, MAP_TERMS, MAP_LABELS = 60, 500, 130
HEAT_TERMS, NARROW_HEAT_TERMS = 36, 16
LABEL_GAP = 2  # pixels


class Drawn(NamedTuple):
    wide: str
    narrow: str


@dataclass(frozen=True)
class TermPictures:
    dendrogram: Drawn
    heat_map: Drawn
    map: Drawn


def draw_terms(found: ClusteredTerms) -> TermPictures:
    vectors = found.vectors[:MAP_TERMS]
    points = TSNE(perplexity=min(20, len(vectors) / 4), metric="cosine", random_state=0).fit_transform(vectors)
    return TermPictures(
        dendrogram=Drawn(_dendrogram(found, is_wide=True), _dendrogram(found, is_wide=False)),
        heat_map=Drawn(_heat_map(found, is_wide=True), _heat_map(found, is_wide=False)),
        map=Drawn(_map(found, points, is_wide=True), _map(found, points, is_wide=False)),
    )


def _dendrogram(found: ClusteredTerms, is_wide: bool) -> str:
    with chart(10, 3.8) if is_wide else chart(NARROW, 10) as drawing:
        tree = linkage(found.vectors[:TREE_TERMS], "ward")
        leaves = {"leaf_rotation": 90} if is_wide else {"orientation": "right"}
        options = {"leaf_font_size": 9, "above_threshold_color": GREY, "color_threshold": 1.35}
        dendrogram(tree, labels=found.terms[:TREE_TERMS], ax=drawing.axes, **leaves, **options)
        (drawing.axes.set_ylabel if is_wide else drawing.axes.set_xlabel)("Ward distance")
    return drawing.address


def _heat_map(found: ClusteredTerms, is_wide: bool) -> str:
    commonest = found.vectors[: HEAT_TERMS if is_wide else NARROW_HEAT_TERMS]
    order = leaves_list(linkage(commonest, "ward", optimal_ordering=True))
    names, vectors = [found.terms[number] for number in order], found.vectors[order]
    with chart(9, 7.2) if is_wide else chart(NARROW, 4.5) as drawing:
        cells = drawing.axes.imshow(vectors @ vectors.T, cmap="BuGn", vmin=0, vmax=1, interpolation="none")
        drawing.axes.set_xticks(range(len(names)), names, rotation=90)
        drawing.axes.set_yticks(range(len(names)), names)
        side = "right" if is_wide else "top"
        drawing.axes.figure.colorbar(cells, shrink=0.6, location=side, label="Cosine similarity")
    return drawing.address


def _map(found: ClusteredTerms, points: Vectors, is_wide: bool) -> str:
    across, up = points.T
    aspects = np.array([aspect or "" for aspect in found.aspects[:MAP_TERMS]])
    with chart(10, 7) if is_wide else chart(NARROW, 7.5) as drawing:
        axes, size = drawing.axes, 22 if is_wide else 12
        axes.scatter(across[aspects == ""], up[aspects == ""], s=size / 3, color="#d5d0c5", label="no aspect")
        for number, aspect in enumerate(sorted(set(aspects) - {""})):
            style: Any = {"color": colormaps["tab10"](number % 10), "marker": "os^"[number // 10 % 3], "alpha": 0.7}
            own = aspects == aspect
            axes.scatter(across[own], up[own], s=size, label=aspect[:14], linewidths=0, **style)
        axes.set_axis_off()
        place: Any = "outside right center" if is_wide else "outside lower center"
        axes.figure.legend(loc=place, ncols=1 if is_wide else 3, markerscale=1.6, columnspacing=0.6, handletextpad=0.1)
        _label(axes, found.terms[:MAP_LABELS], points)
    return drawing.address


def _label(axes: Axes, terms: list[str], points: Vectors) -> None:
    """The commonest first, leaving out any that would touch another or the edge."""
    axes.figure.draw_without_rendering()  # type: ignore[union-attr]  # settles the layout, to measure in
    taken: list[Bbox] = []
    for term, spot in zip(terms, points, strict=False):
        label = axes.annotate(term, spot, xytext=(3, 3), textcoords="offset points", in_layout=False)
        label.set_bbox({"facecolor": "white", "alpha": 0.7, "linewidth": 0, "pad": 0.5})
        box = label.get_window_extent().padded(LABEL_GAP)
        if box.count_overlaps(taken) or not axes.bbox.contains(box.x1, box.y1):
            label.remove()
        else:
            taken.append(box)
