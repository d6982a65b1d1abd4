"""The three clusterings side by side."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from ingest.arrays import unpack
from ingest.fitting.terms.clustering import CLUSTERERS, cluster
from ingest.fitting.terms.embedding import Vectors
from recommender.domain.answers import StoredJson
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import fits, terms

FEW_CLUSTERS = 8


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
