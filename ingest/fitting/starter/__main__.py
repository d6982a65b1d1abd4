"""Retrain the starter weights: python -m ingest.fitting.starter Hotel_Reviews.csv"""

import gc
import math
from collections import Counter
from itertools import chain
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import SGDClassifier
from spacy.util import get_lang_class

from ingest.fitting.fit import split_examples
from ingest.fitting.sentiment.classifiers import Split, split_by_hotel, train
from ingest.fitting.sentiment.contest import Labelled, distinct, label
from ingest.fitting.sentiment.weak_labels import Example, corrected_labels
from ingest.fitting.starter.weights import STARTER_FILE
from ingest.fitting.terms.placing import find_terms, fit_aspects
from ingest.progress import Progress
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models
from ingest.sources.fields import Review
from ingest.sources.reviews import ReadOptions, open_review_files
from ingest.workers.pool import Workers
from recommender.domain.catalogue import load_catalogue
from recommender.domain.text import base_form
from recommender.storage.files import write_file

ENGLISH_MIN_COUNT = 8
SURELY_ENGLISH = 3_000
OTHER_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")


@click.command(help=__doc__)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default=STARTER_FILE)
def main(file: Path, out: Path) -> None:
    gc.disable()  # millions of small objects, and no cycles
    hotel_ids: dict[str, int] = {}
    reviews = (
        ReviewTexts(
            id=row.line,
            hotel_id=hotel_ids.setdefault(row.hotel.name, len(hotel_ids)),
            title=row.title,
            liked=row.liked,
            disliked=row.disliked,
            text=row.text,
        )
        for row in chain.from_iterable(open_review_files([file], ReadOptions(), Progress()))
        if isinstance(row, Review)
    )
    examples = split_examples(reviews, None, math.inf, _ignore)

    catalogue = load_catalogue()
    vocabulary = find_terms(examples[::6], catalogue)
    if vocabulary is None:
        raise click.ClickException("The file holds too few reviews to train on.")
    terms = fit_aspects(vocabulary, catalogue, Progress()).terms
    terms = {name: term._replace(aspect=catalogue.scored_as(term.aspect)) for name, term in terms.items()}

    labelled = label(distinct(examples), Workers(), _ignore)
    labels = corrected_labels(labelled.examples, labelled.by_vader, _box_praise_odds(labelled))
    split = split_by_hotel([example.hotel_id for example in labelled.examples])
    # The SVM does best at this size. Validation only calibrates it, so nearly all hotels can teach.
    calibrating, teaching = np.array_split(split.validation, [len(split.validation) // 4])
    trained = train(
        "svm", labelled.features, labels, Split(np.r_[split.train, split.test, teaching], calibrating, teaching[:0])
    )
    write_file(out, Models(catalogue, trained.model, terms, _english_words(examples)).packed)
    click.echo(f"Wrote {out}: {len(labelled.examples):,} clauses, {len(terms):,} terms.")


def _english_words(examples: list[Example]) -> frozenset[str]:
    """Names such as Gare du Nord bring other languages' small words into the reviews, so those are taken out."""
    counts = Counter(chain.from_iterable(example.clause.words for example in examples))
    foreign = {base_form(word) for code in OTHER_LANGUAGES for word in get_lang_class(code).Defaults.stop_words}
    foreign -= set(map(base_form, get_lang_class("en").Defaults.stop_words))
    return frozenset(
        word for word, n in counts.items() if n >= (SURELY_ENGLISH if word in foreign else ENGLISH_MIN_COUNT)
    )


def _box_praise_odds(data: Labelled) -> NDArray[np.float32]:
    """Log-odds of the liked box, each from a model that saw only the other half of the hotels."""
    half = np.array([example.hotel_id % 2 for example in data.examples], bool)
    praise_odds, boxes = np.zeros(len(half), np.float32), data.boxes
    for held_out in (half, ~half):
        model = SGDClassifier(loss="log_loss", alpha=3e-6, max_iter=4, tol=None, average=True, random_state=0)
        taught = ~held_out & (boxes != 0)
        model.fit(data.features[taught], boxes[taught])
        praise_odds[held_out] = model.decision_function(data.features[held_out])
    return praise_odds


def _ignore(steps: int) -> None:
    pass


if __name__ == "__main__":
    main()
