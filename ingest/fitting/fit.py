"""`fit`: the models that a sample of reviews teaches, starting from the starter weights."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ingest.fitting.sentiment.classifiers import CLASSIFIERS
from ingest.fitting.sentiment.contest import distinct, label, train_classifiers
from ingest.fitting.sentiment.weak_labels import Example, examples_of
from ingest.fitting.terms.placing import AspectFit, Vocabulary, find_terms, fit_aspects
from ingest.fitting.terms.pretrained import fetch_missing_models
from ingest.progress import Advance, Progress
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models, pack
from ingest.reading.rules.batch import BOX
from ingest.reading.rules.language import is_foreign
from ingest.reading.rules.lexicon import Term
from ingest.reading.rules.split import split_clauses
from ingest.workers.pool import Workers

SAMPLE_CLAUSES = 120_000
TRAINING_CLAUSES = 50_000
CLUSTER_CHARACTERS = 15_000  # less text than this keeps the starter's terms, and needs no download
STARTER_CLAUSES = 300_000  # what the starter weights are worth against clauses of the corpus's own
LARGE_CORPUS_CLAUSES = 50_000  # from here on, its own clusters outrank the starter's


@dataclass(frozen=True)
class Fit:
    models: Models
    clusterings: bytes
    metrics: dict[str, Any]


def fit(sample: list[ReviewTexts], starter: Models, workers: Workers, noun_finder: Workers, progress: Progress) -> Fit:
    """The noun_finder runs the pretrained models, beside the workers that label and train."""
    has_text_to_cluster = sum(len(text) for review in sample for _, text in review.parts()) >= CLUSTER_CHARACTERS
    if has_text_to_cluster:
        fetch_missing_models(progress)
    finish_terms = noun_finder.start(_find_terms, sample, starter) if has_text_to_cluster else lambda: None
    with progress.stage("Splitting a sample into clauses", len(sample)) as advance:
        training = distinct(split_examples(sample, starter.english, TRAINING_CLAUSES, advance))
    if not training:
        return Fit(starter, pack({}), {"sentiment": None, "aspects": None})
    with progress.stage("Labelling clauses", len(training)) as advance:
        labelled = label(training, workers, advance)
    with progress.stage("Training classifiers", len(CLASSIFIERS)) as advance:
        trained = train_classifiers(labelled, starter.sentiment.praise_odds(labelled.features), advance)
    with progress.stage("Extracting and embedding nouns"):
        vocabulary = finish_terms()
    aspects = fit_aspects(vocabulary, starter.catalogue, progress) if vocabulary else AspectFit()

    share = len(training) / (len(training) + STARTER_CLAUSES)
    catalogue = starter.catalogue
    models = Models(
        replace(catalogue, aspects=catalogue.aspects | {aspect.id: aspect for aspect in aspects.discovered}),
        starter.sentiment.blend(trained.winner, share) if trained else starter.sentiment,
        _merge_terms(starter.terms, aspects.terms, bool(vocabulary and vocabulary.clauses >= LARGE_CORPUS_CLAUSES)),
        starter.english,
    )
    sentiment_metrics = trained.metrics | {"share": share} if trained else None
    return Fit(models, pack(aspects.arrays), {"sentiment": sentiment_metrics, "aspects": aspects.metrics})


def _find_terms(sample: list[ReviewTexts], starter: Models) -> Vocabulary | None:
    return find_terms(split_examples(sample, starter.english, SAMPLE_CLAUSES, lambda steps: None), starter.catalogue)


def split_examples(
    reviews: Iterable[ReviewTexts], english: frozenset[str] | None, limit: float, advance: Advance
) -> list[Example]:
    examples: list[Example] = []
    for review in reviews:
        for part, text in review.parts():
            clauses = split_clauses(text)
            if english is None or not is_foreign(text, clauses, english):
                examples += examples_of(text, clauses, BOX[part], review.hotel_id)
        advance(1)
        if len(examples) >= limit:
            break
    return examples


def _merge_terms(starter: dict[str, Term], own: dict[str, Term], is_large: bool) -> dict[str, Term]:
    starter_aspects = {term.aspect for term in starter.values()}

    def prefers_own(name: str, term: Term) -> bool:
        if name not in starter:
            return True
        return bool(term.aspect) and (is_large or not starter[name].aspect or term.aspect not in starter_aspects)

    return starter | {name: term for name, term in own.items() if prefers_own(name, term)}
