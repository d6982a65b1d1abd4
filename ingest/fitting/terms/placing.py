"""Placing terms in aspects: nouns, vectors, clusters, names."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from ingest.fitting.terms.clustering import CLUSTERERS, cluster, cluster_count
from ingest.fitting.terms.embedding import Vectors, embed
from ingest.fitting.terms.naming import name_clusters
from ingest.fitting.terms.nouns import Noun, extract_nouns
from ingest.progress import Progress
from ingest.reading.findings import SampleClause
from ingest.reading.vocabulary import Term
from recommender.domain.catalogue import Aspect, Catalogue

MIN_NOUNS = 30
CLUSTERED_TERMS = 900  # rarer terms join the nearest cluster
SYNONYM = 0.8  # cosine similarity at which a wish for one term is a wish for the other


@dataclass(frozen=True)
class AspectFit:
    terms: dict[str, Term] = field(default_factory=dict)
    discovered: tuple[Aspect, ...] = ()
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)  # the clustered terms, their vectors, all labels
    metrics: dict[str, Any] | None = None


class Vocabulary(NamedTuple):
    nouns: list[Noun]
    terms: list[str]  # the nouns, then the seeds that are not among them
    vectors: Vectors
    clauses: int


def find_terms(clauses: Sequence[SampleClause], catalogue: Catalogue) -> Vocabulary | None:
    """The part that needs the pretrained models. None when there are too few nouns to cluster."""
    nouns = extract_nouns(clauses, catalogue.ignored)
    if len(nouns) < MIN_NOUNS:
        return None
    seeds = (seed for aspect in catalogue.aspects.values() for seed in aspect.seeds)
    terms = list(dict.fromkeys([*(noun.term for noun in nouns), *seeds]))
    return Vocabulary(nouns, terms, embed(terms, clauses), len(clauses))


@threadpool_limits.wrap(1)  # type: ignore[untyped-decorator]  # the same clusters on any number of cores
def fit_aspects(
    vocabulary: Vocabulary, catalogue: Catalogue, progress: Progress, methods: Sequence[str] = tuple(CLUSTERERS)
) -> AspectFit:
    nouns, terms, vectors = vocabulary.nouns, vocabulary.terms, vocabulary.vectors
    seed_of = {seed: aspect.id for aspect in catalogue.aspects.values() for seed in aspect.seeds}
    common = min(len(nouns), CLUSTERED_TERMS)
    seeds = [seed_of.get(term) for term in terms[:common]]
    clusterings = []
    with progress.stage("Clustering and naming aspects", len(methods)) as advance:
        for method in methods:
            clusterings.append(cluster(method, vectors[:common], cluster_count(common), seeds))
            advance(1)
    best = max(clusterings, key=lambda clustering: clustering.merit)
    labels = _extend(best.labels, vectors[: len(nouns)])
    naming = name_clusters(nouns, labels, dict(zip(terms, vectors, strict=True)), catalogue, vocabulary.clauses)
    # Terms are in order of frequency, so the first match is the commonest way to say the same thing.
    synonyms = (vectors[: len(nouns)] @ vectors[: len(nouns)].T >= SYNONYM).argmax(axis=1)
    return AspectFit(
        {
            term: Term(naming.aspect_of[term], term in naming.sure, terms[synonym])
            for term, synonym in zip(terms, synonyms, strict=False)
        },
        naming.discovered,
        {
            "terms": np.array(terms[:common]),
            "seed_of": np.array([seed or "" for seed in seeds]),
            "vectors": vectors[:common].astype(np.float16),
        }
        | {clustering.method: clustering.labels for clustering in clusterings},
        {"chosen": best.method, "terms": common, "candidates": [clustering.figures() for clustering in clusterings]},
    )


def _extend(labels: NDArray[np.int64], vectors: Vectors) -> NDArray[np.int64]:
    names = np.unique(labels)
    centres = np.stack([vectors[: len(labels)][labels == name].mean(axis=0) for name in names])
    nearest = (vectors[len(labels) :] @ centres.T / np.linalg.norm(centres, axis=1)).argmax(axis=1)
    return np.concatenate([labels, names[nearest]])
