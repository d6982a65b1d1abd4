"""The graph that a GPU gets, run on the processor."""

import numpy as np

from ingest.reading import channels, weights
from ingest.reading.shipped import careful_reader
from recommender.language.base_model import to_pieces
from recommender.language.changes import changed_weights
from recommender.language.export import tagger_graph, trial_graph
from recommender.language.runtime import open_session


def test_it_reads_as_the_processors_graph_does():
    words, box = "Das Frühstück war großartig , aber das Bett war hart".split(), channels.Box.FREE
    expected, pieces = careful_reader().logits(words, box), to_pieces(words)
    given = {"embeddings": careful_reader()._embeddings[pieces.ids].astype(np.float32)[None], "kind": np.array([box])}
    (logits,) = open_session(tagger_graph(changed_weights(weights.CAREFUL), in_floats=True)).run(None, given)
    anchors = [np.argwhere(found[:, channels.ASPECTS] > 0).tolist() for found in (logits[0, pieces.of_word], expected)]
    assert anchors[0] == anchors[1]
    assert {channels.ASPECT_IDS[aspect] for _, aspect in anchors[0]} == {"breakfast", "bed"}


def test_the_trial_graph_runs():
    assert open_session(trial_graph()).run(None, {"number": np.array([-1], np.float32)}) == [0]
