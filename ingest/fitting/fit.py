"""The models that a sample of reviews teaches, starting from the starter's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ingest.arrays import pack
from ingest.fitting.sentiment.classifiers import CLASSIFIERS
from ingest.fitting.sentiment.contest import SentimentFit, distinct, label, train_classifiers
from ingest.fitting.terms.placing import AspectFit, Vocabulary, find_terms, fit_aspects
from ingest.fitting.terms.pretrained import fetch_missing_models
from ingest.progress import Progress
from ingest.reading.findings import ReviewTexts, SampleClause
from ingest.reading.models import Models
from ingest.reading.sample import read_clauses
from ingest.reading.vocabulary import Term
from ingest.workers.pool import Workers, batched

REVIEWS_AT_ONCE = 500
TRAINING_CLAUSES = 50_000
CLUSTER_CHARACTERS = 15_000  # less English text than this keeps the starter's terms, and needs no download
STARTER_CLAUSES = 10_000  # what the starter's classifier is worth against clauses of the corpus's own
LARGE_CORPUS_CLAUSES = 30_000  # from here on, its own clusters outrank the starter's


@dataclass(frozen=True)
class Fit:
    models: Models
    clusterings: bytes
    metrics: dict[str, Any]


@dataclass(frozen=True)
class StartedFit:
    """The classifiers are trained, and the noun finder is at work."""

    starter: Models
    progress: Progress
    clauses: int = 0
    training_clauses: int = 0
    trained: SentimentFit | None = None
    wait_for_terms: Callable[[], Vocabulary | None] = lambda: None

    def finish(self) -> Fit:
        starter, catalogue, trained = self.starter, self.starter.catalogue, self.trained
        with self.progress.stage("Extracting and embedding nouns"):
            vocabulary = self.wait_for_terms()
        aspects = fit_aspects(vocabulary, catalogue, self.progress) if vocabulary else AspectFit()
        share = self.training_clauses / (self.training_clauses + STARTER_CLAUSES)
        models = Models(
            replace(catalogue, aspects=catalogue.aspects | {aspect.id: aspect for aspect in aspects.discovered}),
            starter.tone.blend(trained.winner, share) if trained else starter.tone,
            _merge_terms(starter.terms, aspects.terms, is_large=self.clauses >= LARGE_CORPUS_CLAUSES),
            starter.has_much_prose,
        )
        sentiment_metrics = trained.metrics | {"share": share} if trained else None
        return Fit(models, pack(aspects.arrays), {"sentiment": sentiment_metrics, "aspects": aspects.metrics})


def start_fit(
    sample: list[ReviewTexts], starter: Models, workers: Workers, noun_finder: Workers, progress: Progress
) -> StartedFit:
    """The noun finder runs the pretrained models beside the workers, and beside whatever the caller does next."""
    started, clauses = StartedFit(starter, progress), read_sample(sample, workers, progress)
    if not clauses:
        return started
    if sum(len(clause.text) for clause in clauses) >= CLUSTER_CHARACTERS:
        fetch_missing_models(progress)
        started = replace(started, wait_for_terms=noun_finder.start(find_terms, clauses, starter.catalogue))
    training = list(islice(distinct(clauses), TRAINING_CLAUSES))
    with progress.stage("Labelling clauses", len(training)) as advance:
        labelled = label(training, workers, advance)
    with progress.stage("Training classifiers", len(CLASSIFIERS)) as advance:
        trained = train_classifiers(labelled, advance)
    return replace(started, clauses=len(clauses), training_clauses=len(training), trained=trained)


def read_sample(sample: list[ReviewTexts], workers: Workers, progress: Progress) -> list[SampleClause]:
    batches, clauses = list(batched(sample, REVIEWS_AT_ONCE)), []
    with progress.stage("Reading a sample", len(sample)) as advance:
        for batch, found in zip(batches, workers.map(read_clauses, batches), strict=True):
            clauses += found
            advance(len(batch))
    return clauses


def _merge_terms(starter: dict[str, Term], own: dict[str, Term], is_large: bool) -> dict[str, Term]:
    starter_aspects = {term.aspect for term in starter.values()}

    def prefers_own(name: str, term: Term) -> bool:
        if name not in starter:
            return True
        if not starter[name].is_noun:
            return False
        return bool(term.aspect) and (is_large or not starter[name].aspect or term.aspect not in starter_aspects)

    return starter | {name: term for name, term in own.items() if prefers_own(name, term)}
