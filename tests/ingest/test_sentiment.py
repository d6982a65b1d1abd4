import csv

import numpy as np
import pytest
from ingest.fitting.starter.weights import STARTER_FILE
from ingest.reading.rules.split import split_clauses

from ingest.fitting.fit import split_examples
from ingest.fitting.sentiment.classifiers import CLASSIFIERS, split_by_hotel, train
from ingest.fitting.sentiment.contest import distinct, label, train_classifiers
from ingest.fitting.sentiment.weak_labels import Example, corrected_labels, vader_label, vader_labels
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models
from ingest.workers.pool import Workers


@pytest.fixture(scope="module")
def labelled(sample_file):
    rows = list(csv.DictReader(sample_file.open()))
    hotels = sorted({row["Hotel_Name"] for row in rows})
    texts = [
        ReviewTexts(i, hotels.index(row["Hotel_Name"]), None, row["Positive_Review"], row["Negative_Review"], None)
        for i, row in enumerate(rows)
    ]
    return label(distinct(split_examples(texts, None, np.inf, int)), Workers(), int)


def test_vader_is_neutral_within_a_quarter_of_zero():
    assert [vader_label(text) for text in ("wonderful", "a solid door", "the door", "horrible")] == [1, 0, 0, -1]


@pytest.mark.parametrize(
    ("text", "box", "lean", "by_vader", "corrected"),
    [
        ("the room was small", -1, -2, 0, -1),  # VADER lacks "small"
        ("breakfast could be better", -1, -2, 1, -1),
        ("the staff were wonderful", -1, 3, 1, 1),  # praise in the disliked box stays praise
        ("the location", 1, 3, 0, 0),
    ],
)
def test_the_box_corrects_vader(text, box, lean, by_vader, corrected):
    example = Example(split_clauses(text)[0], text, box, 1, 1)
    labels = vader_labels([text])
    assert (labels[0], corrected_labels([example], labels, np.array([lean]))[0]) == (by_vader, corrected)


def test_no_hotel_or_text_is_on_both_sides_of_a_split(labelled):
    split = split_by_hotel([example.hotel_id for example in labelled.examples])
    sides = [[labelled.examples[i] for i in rows] for rows in (split.train, split.validation, split.test)]
    assert [len(side) / len(labelled.examples) for side in sides] == pytest.approx([0.6, 0.2, 0.2], abs=0.06)
    for key in (lambda example: example.hotel_id, lambda example: tuple(example.clause.words)):
        groups = [set(map(key, side)) for side in sides]
        assert sum(map(len, groups)) == len(set().union(*groups))


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_classifier_learns_and_repeats_itself(labelled, starter, name):
    labels = corrected_labels(labelled.examples, labelled.by_vader, starter.sentiment.praise_odds(labelled.features))
    split = split_by_hotel([example.hotel_id for example in labelled.examples])
    first, second = (train(name, labelled.features, labels, split) for _ in range(2))
    predicted = first.model.scores(labelled.features[split.test]).argmax(axis=1) - 1
    assert (predicted == labels[split.test]).mean() > 0.85
    assert np.array_equal(first.model.weights, second.model.weights)


def test_the_validation_winner_is_chosen(labelled, starter):
    metrics = train_classifiers(labelled, starter.sentiment.praise_odds(labelled.features), int).metrics
    assert [candidate["name"] for candidate in metrics["candidates"]] == list(CLASSIFIERS)
    assert metrics["chosen"] == max(metrics["candidates"], key=lambda candidate: candidate["validation_f1"])["name"]


def test_starter_weights_are_small_plain_arrays_that_survive_saving(starter):
    assert STARTER_FILE.stat().st_size < 5_000_000
    again = Models.from_bytes(starter.packed, starter.catalogue)
    assert np.allclose(again.sentiment.weights, starter.sentiment.weights, atol=1e-5)
    assert again.terms == starter.terms
