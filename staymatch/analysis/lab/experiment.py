"""One comparison: split, search, test, and train the winner."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold, StratifiedShuffleSplit

from ingest.fitting.sentiment.metrics import agreement, class_scores
from ingest.progress import Advance, Progress
from recommender.domain.errors import UserError
from staymatch.analysis.lab.classifiers import model_names
from staymatch.analysis.lab.features import FeatureSetting, count_ngrams
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.search import FOLDS, Choice, Training, search
from staymatch.analysis.lab.texts import Texts
from staymatch.analysis.lab.tokens import Tokenizer

SMALL_SET = 2_000
REPEATS = 3
HOLD_OUT = 0.2
MIN_CLASS_TEXTS = 7  # so that every inner fold has one
MAX_CLASSES = 100


@dataclass(frozen=True)
class Plan:
    tokenizer: Tokenizer
    kernels: Sequence[str] = ()
    ngrams: int = 2
    min_df: int | None = None
    max_features: int = 300_000

    def feature_settings(self, texts: int) -> list[FeatureSetting]:
        min_df = self.min_df or (1 if texts < SMALL_SET else 2)
        sizes = range(1, self.ngrams + 1)
        return [FeatureSetting(kind, n, min_df, self.max_features) for kind in ("counts", "tf-idf") for n in sizes]


def run_experiment(
    data: Texts, test: Texts | None, plan: Plan, progress: Progress
) -> tuple[dict[str, Any], SavedModel]:
    classes = _classes(data, test)
    number_of = {name.casefold(): number for number, name in enumerate(classes)}
    everything = Texts(data.texts + test.texts, data.labels + test.labels) if test else data
    labels = np.array([number_of[label.casefold()] for label in everything.labels])
    with progress.stage("Tokenising"):
        tokens = plan.tokenizer(everything.texts)
    protocol, splits = _splits(labels, len(data.texts))
    settings, models = plan.feature_settings(len(data.texts)), model_names(plan.kernels)

    def search_in(rows: Any, advance: Advance) -> tuple[Training, Any, list[Choice]]:
        counts, vocabulary = count_ngrams([tokens[i] for i in rows], plan.ngrams, settings[0].min_df)
        training = Training(counts, labels[rows], np.array([gram.count(" ") + 1 for gram in vocabulary]))
        return training, vocabulary, search(training, models, settings, advance)

    outcomes: dict[str, list[dict[str, Any]]] = {model: [] for model in models}
    searches = len(splits) + (len(splits) > 1)
    with progress.stage("Searching the grid", searches * FOLDS * len(settings)) as advance:
        for taught, held in splits:
            training, vocabulary, choices = search_in(taught, advance)
            held_counts, _ = count_ngrams([tokens[i] for i in held], plan.ngrams, vocabulary=vocabulary)
            for choice in choices:
                features, classifier = choice.fit(training)
                scores = class_scores(classifier, features.transform(held_counts))
                measured = agreement(labels[held], scores, range(len(classes)), classes)
                outcomes[choice.model].append(measured | {"cv_f1": choice.f1, "seconds": choice.seconds})
        if len(splits) > 1:  # a small set's winner is trained on all of it
            training, vocabulary, choices = search_in(range(len(labels)), advance)

    rows = [_row(choice, outcomes[choice.model], classes) for choice in choices]
    best, _ = max(zip(choices, rows, strict=True), key=lambda pair: pair[1]["cv_f1"])
    balance = Counter(data.labels)
    result = {"best": best.model, "models": rows, "protocol": protocol, "texts": len(data.texts)}
    result |= {"language": plan.tokenizer.language, "classes": {name: balance[name] for name in classes}}
    return result, SavedModel.of(best, training, vocabulary, classes, plan.tokenizer)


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


def _splits(labels: Any, given: int) -> tuple[str, list[tuple[Any, Any]]]:
    if given < len(labels):
        return "the test file", [(np.arange(given), np.arange(given, len(labels)))]
    if given < SMALL_SET:
        folds = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
        return f"{REPEATS} rounds of {FOLDS}-fold cross-validation", list(folds.split(labels, labels))
    hold_out = StratifiedShuffleSplit(1, test_size=HOLD_OUT, random_state=0)
    return f"a stratified {HOLD_OUT:.0%} hold-out", list(hold_out.split(labels, labels))


def _row(choice: Choice, outcomes: list[dict[str, Any]], classes: list[str]) -> dict[str, Any]:
    accuracy, f1 = [o["accuracy"] for o in outcomes], [o["weighted"]["f1-score"] for o in outcomes]
    confusion = np.sum([outcome["confusion"] for outcome in outcomes], axis=0)
    recall = confusion.diagonal() / confusion.sum(axis=1).clip(1)
    return {
        "name": choice.model,
        "accuracy": float(np.mean(accuracy)),
        "weighted_f1": float(np.mean(f1)),
        "spread": {"accuracy": float(np.std(accuracy)), "weighted_f1": float(np.std(f1))} if len(f1) > 1 else None,
        "cv_f1": float(np.mean([outcome["cv_f1"] for outcome in outcomes])),
        "recall": dict(zip(classes, recall.tolist(), strict=True)),
        "confusion": confusion.tolist(),
        "seconds": sum(outcome["seconds"] for outcome in outcomes),
        "settings": choice.features._asdict() | choice.settings,
    }
