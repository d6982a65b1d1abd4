"""Retrain the starter weights: python -m ingest.starter Hotel_Reviews.csv"""

import gc
import math
from collections import Counter
from itertools import chain
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import SGDClassifier

from ingest.aspects.fitting import fit_aspects
from ingest.batches import Workers
from ingest.files.reviews import ReadOptions, Review, open_review_files
from ingest.fitting import split_examples
from ingest.models import Models
from ingest.progress import Progress
from ingest.reading import ReviewTexts
from ingest.sentiment.fitting import Labelled, distinct, label, start_training
from ingest.starter.weights import STARTER_FILE
from recommender.catalogue import load_catalogue

ENGLISH_MIN_COUNT = 8


@click.command(help=__doc__)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), default=STARTER_FILE)
def main(file: Path, out: Path) -> None:
    gc.disable()  # millions of small objects, and no cycles
    hotel_ids: dict[str, int] = {}
    reviews = (
        ReviewTexts(row.line, hotel_ids.setdefault(row.hotel.name, len(hotel_ids)), *row[2:6])
        for row in chain.from_iterable(open_review_files([file], ReadOptions(), Progress()))
        if isinstance(row, Review)
    )
    examples = split_examples(reviews, None, math.inf, _ignore)
    counts = Counter(chain.from_iterable(example.clause.words for example in examples))
    english = frozenset(word for word, count in counts.items() if count >= ENGLISH_MIN_COUNT)

    catalogue = load_catalogue()
    terms = fit_aspects(examples[::6], catalogue, Progress()).terms
    terms = {name: term._replace(aspect=catalogue.scored_as(term.aspect)) for name, term in terms.items()}

    labelled = label(distinct(examples), Workers(), _ignore)
    trained = start_training(labelled, _box_leans(labelled), Workers())(_ignore)
    if trained is None:
        raise click.ClickException("The file holds too few reviews to train on.")
    out.write_bytes(Models(catalogue, trained.winner, terms, english).to_bytes())
    click.echo(f"Wrote {out}: {trained.metrics['chosen']}, {len(labelled.examples):,} clauses, {len(terms):,} terms.")


def _box_leans(data: Labelled) -> NDArray[np.float32]:
    """Log-odds of the liked box, each from a model that saw only the other half of the hotels."""
    half = np.array([example.hotel_id % 2 for example in data.examples], bool)
    leans, boxes = np.zeros(len(half), np.float32), data.boxes
    for held_out in (half, ~half):
        model = SGDClassifier(loss="log_loss", alpha=1e-6, max_iter=4, tol=None, average=True, random_state=0)
        model.fit(data.features[~held_out], boxes[~held_out])
        leans[held_out] = model.decision_function(data.features[held_out])
    return leans


def _ignore(steps: int) -> None:
    pass


if __name__ == "__main__":
    main()
