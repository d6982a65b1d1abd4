"""`fit`: the models that a sample of reviews teaches, starting from the starter weights."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from ingest.aspects.fitting import fit_aspects
from ingest.aspects.lexicon import Term
from ingest.batches import Workers
from ingest.clauses.language import is_foreign
from ingest.clauses.split import split_clauses
from ingest.models import Models, pack
from ingest.progress import Advance, Progress
from ingest.reading import BOX, ReviewTexts
from ingest.sentiment.classifiers import CLASSIFIERS
from ingest.sentiment.fitting import distinct, label, start_training
from ingest.sentiment.weak_labels import Example

SAMPLE_REVIEWS = 35_000
SAMPLE_CLAUSES = 140_000
TRAINING_CLAUSES = 60_000
STARTER_CLAUSES = 120_000  # what the starter weights are worth against clauses of the corpus's own
LARGE_CORPUS_CLAUSES = 50_000  # from here on, its own clusters outrank the starter's


@dataclass(frozen=True)
class Fit:
    models: Models
    clusterings: bytes
    metrics: dict[str, Any]


def fit(sample: list[ReviewTexts], starter: Models, workers: Workers, progress: Progress) -> Fit:
    with progress.stage("Splitting a sample into clauses", len(sample)) as advance:
        examples = split_examples(sample, starter.english, SAMPLE_CLAUSES, advance)
    if not examples:
        return Fit(starter, pack({}), {"sentiment": None, "aspects": None})
    training = distinct(examples)[:TRAINING_CLAUSES]
    with progress.stage("Labelling clauses", len(training)) as advance:
        labelled = label(training, workers, advance)
    with progress.stage("Training classifiers", len(CLASSIFIERS)) as advance:
        finish_training = start_training(labelled, starter.sentiment.leans(labelled.features), workers)
        aspects = fit_aspects(examples, starter.catalogue, progress)
        trained = finish_training(advance)

    share = len(training) / (len(training) + STARTER_CLAUSES)
    catalogue = starter.catalogue
    models = Models(
        replace(catalogue, aspects=catalogue.aspects | {aspect.id: aspect for aspect in aspects.discovered}),
        starter.sentiment.blend(trained.winner, share) if trained else starter.sentiment,
        _merge_terms(starter.terms, aspects.terms, len(examples) >= LARGE_CORPUS_CLAUSES),
        starter.english,
    )
    sentiment_metrics = trained.metrics | {"share": share} if trained else None
    return Fit(models, pack(aspects.arrays), {"sentiment": sentiment_metrics, "aspects": aspects.metrics})


def split_examples(
    reviews: Iterable[ReviewTexts], english: frozenset[str] | None, limit: float, advance: Advance
) -> list[Example]:
    examples: list[Example] = []
    for review in reviews:
        for part, text in review.parts():
            clauses = split_clauses(text)
            if english is None or not is_foreign(text, clauses, english):
                about = BOX[part], len(clauses), review.hotel_id
                examples += [Example(clause, text[clause.start : clause.end], *about) for clause in clauses]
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
