"""One comparison: split, search, test, and train the winner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score

from ingest.fitting.sentiment.metrics import class_scores
from ingest.progress import Advance, Progress
from recommender.domain.errors import UserError
from staymatch.analysis.lab.classifiers import model_names
from staymatch.analysis.lab.features import (
    WEIGHTINGS,
    FeatureSetting,
    Tokenised,
    Vocabulary,
    count_known_ngrams,
    learn_ngrams,
)
from staymatch.analysis.lab.results import Comparison, ModelResult, Outcome
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.search import Choice, Training, search
from staymatch.analysis.lab.splits import FOLDS, SMALL_SET, Labels, Rows, choose_scoring
from staymatch.analysis.lab.texts import Texts
from staymatch.analysis.lab.tokens import Tokenizer

MIN_CLASS_TEXTS = 7  # so that every inner fold has one
MAX_CLASSES = 100


@dataclass(frozen=True)
class Plan:
    tokenizer: Tokenizer
    kernels: Sequence[str]
    ngrams: int
    min_df: int | None
    max_features: int


@dataclass(frozen=True)
class Experiment:
    comparison: Comparison
    winner: SavedModel


@dataclass(frozen=True)
class _Searched:
    training: Training
    vocabulary: Vocabulary
    choices: dict[str, Choice]  # by model


@dataclass(frozen=True)
class _Bench:
    """All the texts, ready for searching on some rows and scoring on others."""

    tokens: Tokenised
    labels: Labels
    plan: Plan
    min_df: int

    @property
    def settings(self) -> list[FeatureSetting]:
        sizes, most = range(1, self.plan.ngrams + 1), self.plan.max_features
        return [FeatureSetting(weighting, size, self.min_df, most) for weighting in WEIGHTINGS for size in sizes]

    def search_on(self, rows: Rows, advance: Advance) -> _Searched:
        learnt = learn_ngrams([self.tokens[row] for row in rows], self.plan.ngrams, self.min_df)
        ngram_sizes = np.array([ngram.count(" ") + 1 for ngram in learnt.vocabulary])
        training = Training(learnt.counts, self.labels[rows], ngram_sizes)
        choices = search(training, model_names(self.plan.kernels), self.settings, advance)
        return _Searched(training, learnt.vocabulary, {choice.candidate.model: choice for choice in choices})

    def score_on(self, rows: Rows, searched: _Searched) -> dict[str, Outcome]:
        counts = count_known_ngrams([self.tokens[row] for row in rows], self.plan.ngrams, searched.vocabulary)
        truth, outcomes = self.labels[rows], {}
        for model, choice in searched.choices.items():
            fitted = choice.candidate.fit(searched.training)
            predicted = class_scores(fitted.classifier, fitted.features.transform(counts)).argmax(axis=1)
            outcomes[model] = Outcome(
                choice,
                accuracy=float(accuracy_score(truth, predicted)),
                weighted_f1=float(f1_score(truth, predicted, average="weighted", zero_division=0)),
                confusion=confusion_matrix(truth, predicted, labels=np.unique(self.labels)),
            )
        return outcomes


def run_experiment(data: Texts, test: Texts | None, plan: Plan, progress: Progress) -> Experiment:
    classes = _classes(data, test)
    with progress.stage("Tokenising"):
        bench = _prepare(data, test or Texts(), classes, plan)
    scoring = choose_scoring(bench.labels, len(data.texts))

    outcomes = []
    searches = len(scoring.splits) + scoring.is_cross_validation
    with progress.stage("Searching the grid", searches * FOLDS * len(bench.settings)) as advance:
        for split in scoring.splits:
            searched = bench.search_on(split.taught, advance)
            outcomes.append(bench.score_on(split.held, searched))
        if scoring.is_cross_validation:  # a small set's winner is trained on all of it
            searched = bench.search_on(np.arange(len(bench.labels)), advance)

    results = [
        ModelResult.of(choice.candidate, [by_model[model] for by_model in outcomes], classes)
        for model, choice in searched.choices.items()
    ]
    best = max(results, key=lambda result: result.cv_f1).name
    comparison = Comparison(
        best=best,
        models=results,
        protocol=scoring.description,
        texts=len(data.texts),
        language=plan.tokenizer.language,
        classes={name: data.labels.count(name) for name in classes},
    )
    candidate = searched.choices[best].candidate
    return Experiment(
        comparison, SavedModel.of(candidate, searched.training, searched.vocabulary, classes, plan.tokenizer)
    )


def _prepare(data: Texts, test: Texts, classes: Sequence[str], plan: Plan) -> _Bench:
    number_of = {name.casefold(): number for number, name in enumerate(classes)}
    labels = np.array([number_of[label.casefold()] for label in data.labels + test.labels])
    min_df = plan.min_df or (1 if len(data.texts) < SMALL_SET else 2)
    return _Bench(plan.tokenizer(data.texts + test.texts), labels, plan, min_df)


def _classes(data: Texts, test: Texts | None) -> list[str]:
    counts = Counter(data.labels)
    if not 2 <= len(counts) <= MAX_CLASSES:
        raise UserError(f"The labels have {len(counts):,} different values, and the lab needs 2 to {MAX_CLASSES}.")
    rarest, count = counts.most_common()[-1]
    if count < MIN_CLASS_TEXTS:
        raise UserError(f"The class '{rarest}' has {count} of the {MIN_CLASS_TEXTS} texts that each class needs.")
    known = {name.casefold() for name in counts}
    if test and (strange := {label for label in test.labels if label.casefold() not in known}):
        raise UserError(f"The test file has the class '{min(strange)}', which the training file lacks.")
    return sorted(counts)
