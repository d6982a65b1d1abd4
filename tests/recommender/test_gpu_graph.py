"""The graph that a GPU gets, run on the processor."""

from functools import cached_property

import numpy as np
import pytest

from ingest.reading import channels, weights
from ingest.reading.channels import Box
from ingest.reading.shipped import careful_reader
from recommender.language.export import tagger_graph, trial_graph
from recommender.language.runtime import open_session
from recommender.language.tagger import Passage, Tagger


class InFloats(Tagger):
    @cached_property
    def _session(self):
        self.prepare()
        return open_session(tagger_graph(self._weights(), in_floats=True))


@pytest.fixture(scope="module")
def in_floats():
    return InFloats(weights.CAREFUL)


def test_it_reads_as_the_processors_graph_does(in_floats):
    words = "Das Frühstück war großartig , aber das Bett war hart".split()
    found, expected = (
        np.argwhere(tagger.logits(words, Box.FREE)[:, channels.ASPECTS] > 0).tolist()
        for tagger in (in_floats, careful_reader())
    )
    assert found == expected
    assert {channels.ASPECT_IDS[aspect] for _, aspect in found} == {"breakfast", "bed"}


@pytest.mark.parametrize("pieces_at_once", [12, 1_000])
def test_passages_read_together_are_read_as_each_alone(in_floats, pieces_at_once, monkeypatch):
    monkeypatch.setattr("recommender.language.tagger.PIECES_AT_ONCE", pieces_at_once)
    texts = ["la piscina", "Das Bett war hart", "the pool", "le petit déjeuner", "the bed", "Nada"]
    passages = [Passage(tuple(text.split()), box) for text in texts for box in Box]
    for passage, logits in zip(passages, in_floats.logits_together(passages), strict=True):
        assert logits == pytest.approx(in_floats.logits(*passage), abs=1e-3)
    assert in_floats.logits_together([]) == []


def test_the_trial_graph_runs():
    assert open_session(trial_graph()).run(None, {"number": np.array([-1], np.float32)}) == [0]
