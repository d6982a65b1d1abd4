import csv
import math
from dataclasses import replace

import numpy as np
import pytest

from ingest.columnar import rows_of
from ingest.fitting.sentiment.classifiers import CLASSIFIERS, split_by_hotel, train
from ingest.fitting.sentiment.contest import distinct, label, train_classifiers
from ingest.fitting.sentiment.weak_labels import corrected_labels, vader_label, vader_labels
from ingest.reading.findings import ReviewTexts, SampleClause
from ingest.reading.models import Models
from ingest.reading.sample import read_clauses
from ingest.workers.pool import Workers
from tests.reading import findings


@pytest.fixture(scope="module")
def labelled(sample_file):
    rows = list(csv.DictReader(sample_file.open()))
    hotels = sorted({row["Hotel_Name"] for row in rows})
    texts = [
        ReviewTexts(i, hotels.index(row["Hotel_Name"]), liked=row["Positive_Review"], disliked=row["Negative_Review"])
        for i, row in enumerate(rows)
    ]
    return label(distinct(read_clauses(texts)), Workers(), int)


def test_vader_is_neutral_within_a_quarter_of_zero():
    assert [vader_label(text) for text in ("wonderful", "a solid door", "the door", "horrible")] == [1, 0, 0, -1]


@pytest.mark.parametrize(
    ("text", "box", "verdict", "leaning", "by_vader", "corrected"),
    [
        ("the room was small", -1, -0.9, -5, 0, -1),  # VADER lacks "small"
        ("breakfast could be better", -1, -0.9, -5, 1, -1),
        ("we had a wonderful time", -1, math.nan, 2, 1, 1),  # praise in the disliked box stays praise
        ("it could be better", 0, math.nan, -2, 1, 0),
        ("never again", -1, math.nan, -4, 0, -1),
        ("we came on Friday", 1, math.nan, 1, 0, 0),
    ],
)
def test_the_reader_and_the_box_correct_vader(text, box, verdict, leaning, by_vader, corrected):
    clause = SampleClause(1, text, text.split(), box, (), verdict, leaning)
    labels = vader_labels([text])
    assert (labels[0], corrected_labels([clause], labels)[0]) == (by_vader, corrected)


def test_no_hotel_or_text_is_on_both_sides_of_a_split(labelled):
    split = split_by_hotel([clause.hotel_id for clause in labelled.clauses])
    sides = [[labelled.clauses[i] for i in rows] for rows in (split.train, split.validation, split.test)]
    assert [len(side) / len(labelled.clauses) for side in sides] == pytest.approx([0.6, 0.2, 0.2], abs=0.06)
    for key in (lambda clause: clause.hotel_id, lambda clause: tuple(clause.words)):
        groups = [set(map(key, side)) for side in sides]
        assert sum(map(len, groups)) == len(set().union(*groups))


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_each_classifier_learns_and_repeats_itself(labelled, name):
    labels = corrected_labels(labelled.clauses, labelled.by_vader)
    split = split_by_hotel([clause.hotel_id for clause in labelled.clauses])
    first, second = (train(name, labelled.features, labels, split) for _ in range(2))
    predicted = first.model.scores(labelled.features[split.test]).argmax(axis=1) - 1
    assert (predicted == labels[split.test]).mean() > 0.85
    assert np.array_equal(first.model.weights, second.model.weights)


def test_the_validation_winner_is_chosen(labelled):
    metrics = train_classifiers(labelled, int).metrics
    assert [candidate["name"] for candidate in metrics["candidates"]] == list(CLASSIFIERS)
    assert metrics["chosen"] == max(metrics["candidates"], key=lambda candidate: candidate["validation_f1"])["name"]


def test_the_winner_gives_a_review_its_tone_and_an_untaught_thing_its_polarity(starter):
    """Two corpora use one invented word in opposite senses."""

    def read_after_learning(sense):
        said = {"glorpy": sense, "snarfy": -sense, "on tuesday": 0}
        clauses = [
            SampleClause(hotel, f"it was {word} {hotel}x", [word], 0, (), verdict, 0)
            for hotel in range(100)
            for word, verdict in said.items()
        ]
        winner = train_classifiers(label(clauses, Workers(), int), int).winner
        found = findings(replace(starter, tone=winner), text="It was glorpy with the balcony")
        things = {opinion.term: opinion.polarity for opinion in rows_of(found.opinions) if not opinion.aspect}
        return np.sign(found.readings.tone[0]), things

    assert read_after_learning(1) == (1, {"balcony": 1})
    assert read_after_learning(-1) == (-1, {"balcony": -1})


def test_models_survive_saving(starter):
    again = Models.from_bytes(replace(starter).packed, starter.catalogue)
    assert np.allclose(again.tone.weights, starter.tone.weights, atol=1e-5)
    assert again.terms == starter.terms
