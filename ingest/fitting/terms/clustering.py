"""Clustering the terms three ways."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import (
    adjusted_mutual_info_score,
    calinski_harabasz_score,
    davies_bouldin_score,
    silhouette_score,
)
from sklearn.mixture import GaussianMixture
from sklearn.pipeline import make_pipeline

from ingest.fitting.terms.embedding import Vectors

CLUSTERERS: dict[str, Callable[[int], Any]] = {
    "k-means": lambda clusters: KMeans(clusters, n_init=3, random_state=0),
    "gaussian-mixture": lambda clusters: make_pipeline(
        PCA(0.6, svd_solver="full"), GaussianMixture(clusters, covariance_type="diag", reg_covar=1e-3, random_state=0)
    ),
    "hierarchical": lambda clusters: AgglomerativeClustering(clusters, linkage="ward"),
}


@dataclass(frozen=True)
class Clustering:
    method: str
    labels: NDArray[np.int64]
    silhouette: float
    davies_bouldin: float
    calinski_harabasz: float
    seed_agreement: float  # adjusted mutual information between the seed words' clusters and their aspects

    @property
    def merit(self) -> float:
        """Silhouettes barely differ on word vectors, so keeping each aspect's seeds together counts as well."""
        return self.seed_agreement + self.silhouette

    def figures(self) -> dict[str, Any]:
        names = ("method", "silhouette", "davies_bouldin", "calinski_harabasz", "seed_agreement", "merit")
        return {name: getattr(self, name) for name in names} | {"clusters": len(Counter(self.labels.tolist()))}


def cluster_count(terms: int) -> int:
    """About 75 clusters for 900 terms. Several may then take one aspect's name."""
    return max(2, min(round(2.5 * terms**0.5), terms // 4))


def cluster(method: str, vectors: Vectors, clusters: int, seed_of: Sequence[str | None]) -> Clustering:
    """`seed_of` gives the aspect for which each term is a seed word, if any."""
    labels = np.asarray(CLUSTERERS[method](clusters).fit_predict(vectors.astype(np.float64)), np.int64)
    seeded = [number for number, aspect in enumerate(seed_of) if aspect]
    return Clustering(
        method,
        labels,
        float(silhouette_score(vectors, labels, metric="cosine")),
        float(davies_bouldin_score(vectors, labels)),
        float(calinski_harabasz_score(vectors, labels)),
        float(adjusted_mutual_info_score([seed_of[number] for number in seeded], labels[seeded])) if seeded else 0.0,
    )
