"""The three clusterings side by side, and pictures of the terms."""

from dataclasses import dataclass

import numpy as np
from matplotlib import colormaps
from scipy.cluster.hierarchy import dendrogram, leaves_list, linkage
from sklearn.manifold import TSNE
from sqlalchemy import select

from ingest.arrays import unpack
from ingest.fitting.terms.clustering import CLUSTERERS, cluster
from ingest.fitting.terms.embedding import Vectors
from recommender.domain.answers import StoredJson
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import fits, terms
from staymatch.analysis.charts import GREY, chart

FEW_CLUSTERS = 8
TREE_TERMS, HEAT_TERMS, MAP_TERMS, MAP_LABELS = 60, 36, 500, 130
LABEL_SIZE = 0.075, 0.025  # as shares of the map's width and height


@dataclass(frozen=True)
class ClusteredTerms:
    """Commonest first."""

    terms: list[str]
    vectors: Vectors
    aspects: list[str | None]
    seed_of: list[str | None]


def load_terms(data: Snapshot) -> ClusteredTerms | None:
    arrays = unpack(data.row(select(fits.c.clusterings)).clusterings)
    if not arrays:
        return None
    names = arrays["terms"].tolist()
    aspect_of = {row.term: row.aspect for row in data.rows(select(terms.c.term, terms.c.aspect))}
    seeds = [seed or None for seed in arrays["seed_of"].tolist()]
    return ClusteredTerms(names, arrays["vectors"].astype(np.float32), list(map(aspect_of.get, names)), seeds)


def compare_clusterings(found: ClusteredTerms, metrics: StoredJson) -> StoredJson:
    winner, second = sorted(metrics["candidates"], key=lambda candidate: -candidate["merit"])[:2]
    why = (
        f"{winner['method'].capitalize()} has the highest sum of seed agreement and silhouette: {winner['merit']:.3f}, "
        f"against {second['merit']:.3f} for {second['method']}."
    )
    few = [cluster(method, found.vectors, FEW_CLUSTERS, found.seed_of).figures() for method in CLUSTERERS]
    return metrics | {"why": why, "at_eight": few}


def draw_dendrogram(found: ClusteredTerms) -> str:
    with chart(10, 3.8) as drawing:
        tree = linkage(found.vectors[:TREE_TERMS], "ward")
        options = {"leaf_rotation": 90, "leaf_font_size": 9, "above_threshold_color": GREY, "color_threshold": 1.35}
        dendrogram(tree, labels=found.terms[:TREE_TERMS], ax=drawing.axes, **options)
        drawing.axes.set_ylabel("Ward distance")
    return drawing.address


def draw_heat_map(found: ClusteredTerms) -> str:
    order = leaves_list(linkage(found.vectors[:HEAT_TERMS], "ward", optimal_ordering=True))
    names, vectors = [found.terms[number] for number in order], found.vectors[order]
    with chart(8, 6.8) as drawing:
        cells = drawing.axes.imshow(vectors @ vectors.T, cmap="BuGn", vmin=0, vmax=1, interpolation="none")
        drawing.axes.set_xticks(range(len(names)), names, rotation=90)
        drawing.axes.set_yticks(range(len(names)), names)
        drawing.axes.figure.colorbar(cells, shrink=0.5, label="Cosine similarity")
    return drawing.address


def draw_map(found: ClusteredTerms) -> str:
    vectors = found.vectors[:MAP_TERMS]
    points = TSNE(perplexity=min(20, len(vectors) / 4), metric="cosine", random_state=0).fit_transform(vectors)
    points = (points - points.min(axis=0)) / np.ptp(points, axis=0)
    across, up = points.T
    aspects = np.array([aspect or "" for aspect in found.aspects[:MAP_TERMS]])
    with chart(10, 7) as drawing:
        drawing.axes.scatter(across[aspects == ""], up[aspects == ""], s=8, color="#d5d0c5", label="no aspect")
        for number, aspect in enumerate(sorted(set(aspects) - {""})):
            style = {"color": colormaps["tab10"](number % 10), "marker": "os^"[number // 10 % 3]}
            drawing.axes.scatter(across[aspects == aspect], up[aspects == aspect], s=22, label=aspect, **style)  # type: ignore[arg-type]
        labelled: list[Vectors] = []
        for term, spot in zip(found.terms[:MAP_LABELS], points, strict=False):
            if all((abs(spot - other) > LABEL_SIZE).any() for other in labelled):
                drawing.axes.annotate(term, spot, xytext=(4, 3), textcoords="offset points")
                labelled.append(spot)
        drawing.axes.set_axis_off()
        drawing.axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return drawing.address
