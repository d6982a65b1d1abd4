"""The wish reader's examples and recipe. Nothing that they train is shipped."""

import json
import random

import numpy as np
import pytest

from benchmarks.wishes import HARD, TUNING
from ingest.reading import channels, weights
from recommender.domain.text import fold
from recommender.language.changes import changed_weights
from recommender.wishes.marks import COLUMNS, STRENGTH_COLUMNS, TAGS, WISH_TAGS, Strength
from training.wishes.markup import load_requests, parse, text_of, to_lesson
from training.wishes.reader import train_wishes
from training.wishes.variety import Variety


def test_marks_become_targets():
    lesson = to_lesson(parse("no [hot tub|spa-], £[90|@price]"))
    spa, rejected = TAGS.index("spa"), STRENGTH_COLUMNS.start + list(Strength).index(Strength.REJECTED)
    assert lesson.words == ["no", "hot", "tub", ",", "£", "90"]
    expected = [[1, spa], [1, rejected], [2, spa], [2, rejected], [5, TAGS.index("@price")]]
    assert np.argwhere(lesson.targets).tolist() == expected


@pytest.mark.parametrize("line", ["a [pool|swimming]", "a [pool|pool", "a [pool]"])
def test_a_broken_example_is_named(line):
    with pytest.raises(ValueError, match="broken mark or an unknown tag: a "):
        parse(line)


def test_both_readers_know_the_same_aspects_and_needs():
    assert set(WISH_TAGS) == {*channels.ASPECT_IDS, *channels.NEED_IDS}


def test_every_tag_has_examples_and_no_measured_request_is_one():
    requests = load_requests()
    assert {stretch.tag for request in requests for stretch in request} == {*TAGS, None}
    measured = (json.loads(line) for path in (TUNING, HARD) for line in path.read_text("utf-8").splitlines())
    shared = len({fold(text_of(request)) for request in requests} & {fold(request["text"]) for request in measured})
    assert shared == 0  # a count, so that a failure shows nobody the hard set


def test_variety_changes_the_words_and_keeps_the_marks():
    requests = load_requests()[:300]
    varied = list(Variety(requests, random.Random(0)).epoch())

    def marks(some):
        return sorted((stretch.tag, stretch.strength) for request in some for stretch in request if stretch.tag)

    assert marks(varied) == marks(requests)
    assert sum(request not in requests for request in varied) > 100


def test_training_starts_from_the_review_reader_and_saves_a_whole_tagger(tmp_path):
    requests = [parse("a [quiet|quiet!] room in [Paris|@city]")]
    train_wishes(requests, weights.CAREFUL, tmp_path / "wishes.pt", tmp_path / "wishes.npz", epochs=2)
    trained, careful = changed_weights(tmp_path / "wishes.npz"), changed_weights(weights.CAREFUL)
    lowest, highest = (f"encoder.layer.{layer}.output.dense.bias" for layer in (0, 11))
    assert np.allclose(trained[lowest], careful[lowest], atol=1e-6)
    assert not np.allclose(trained[highest], careful[highest], atol=1e-6)
    assert trained["head.bias"].shape == (COLUMNS,)
