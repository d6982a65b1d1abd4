"""The recipe's parts on a few invented examples. Nothing that they train is shipped."""

import json
import re

import numpy as np
import pytest
import torch

from ingest.reading import channels, weights
from ingest.reading.channels import Box
from ingest.reading.quick import QuickReader
from ingest.reading.quick_words import STYLES, QuickWords
from ingest.reading.shipped import careful_reader
from ingest.reading.windows import Windows
from recommender.language.base_model import MAX_WORDS
from recommender.language.changes import changed_weights
from recommender.language.runtime import open_session
from recommender.language.words import split_words
from recommender.wishes.weights import WISHES
from training import loop
from training.careful_network import MultilingualNetwork
from training.corpus import BoxText
from training.examples import LABELS, to_example
from training.loss import new_head
from training.quick import train_quick
from training.quick_network import WIDTH, QuickNetwork
from training.slim_network import SlimNetwork, usual_sizes
from training.slimming import train_slim

BED, STAFF = map(channels.ASPECT_IDS.index, ("bed", "staff"))


def test_tags_become_targets():
    example = to_example(
        "No pool but kind staff", Box.FREE, "@pool-3:7 staff+17:22 clause+8:9", ["opinions", "clauses"]
    )
    pool = channels.NEEDS.start + channels.NEED_IDS.index("pool")
    assert np.argwhere(example.targets).tolist() == [
        [1, pool],
        [1, channels.LACKS],
        [2, channels.OPENS_CLAUSE],
        [4, STAFF],
        [4, channels.POLARITY.stop - 1],
    ]
    assert (example.is_known[STAFF], example.is_known[pool]) == (True, False)


def test_only_invented_labels_hold_their_text():
    for path in LABELS.glob("*.jsonl"):
        for label in map(json.loads, path.read_text("utf-8").splitlines()):
            assert ("text" in label) == (path.stem in ("invented", "bare"))
            assert re.fullmatch(r"(\S+[-=+]\d+:\d+ ?)*", label["tags"])


@pytest.mark.parametrize("box", [Box.FREE, Box.LIKED])
def test_the_quick_networks_learn_and_survive_their_export(tmp_path, box):
    lessons = {"soft bed": "bed+5:8", "rude staff": "staff-5:10", "we left": ""}
    examples = [to_example(text, box, tags, ["opinions"]) for text, tags in lessons.items()]
    known = [*" ".join(lessons).split(), *map(str, range(200))]
    quick, slim = tmp_path / "quick.onnx", tmp_path / "slim.onnx"
    train_quick([examples] * 60, known, tmp_path / "quick.pt", quick)
    train_slim([BoxText(box, text) for text in lessons], known, quick, tmp_path / "slim.pt", slim)
    assert slim.stat().st_size < 0.8 * quick.stat().st_size
    words = split_words(list(lessons))
    reader = QuickReader(quick, tmp_path / "quick.npy", QuickWords(known), for_boxes=slim)
    logits = reader.logits(words, np.full(3, box), Windows.over(words, np.arange(3)))
    assert np.argwhere(logits[:, channels.ASPECTS] > 0).tolist() == [[1, BED], [3, STAFF]]
    assert logits[[1, 3], channels.POLARITY].argmax(axis=1).tolist() == [2, 0]


@pytest.mark.parametrize("length", [1, 7, MAX_WORDS])
def test_the_slim_network_answers_alike_in_bytes_and_in_any_batch(length):
    torch.manual_seed(0)
    wide, words = QuickNetwork(torch.randn(50, WIDTH)), torch.randint(50, (4, length))
    styles = torch.randint(STYLES, words.shape)
    for block in wide.each_block():
        torch.nn.init.normal_(block.whole.weight, std=0.1)
    slim = SlimNetwork(wide, usual_sizes(wide, words, styles).tolist())
    session, inputs = open_session(slim.exported()), {"words": wide.word_vectors()[words], "styles": styles.numpy()}
    [together] = session.run(None, inputs)
    [alone] = session.run(None, {name: given[:1] for name, given in inputs.items()})
    assert together == pytest.approx(slim(words, styles).detach().numpy(), abs=0.05)
    assert np.array_equal(alone, together[:1])


def test_a_stopped_run_ends_where_a_whole_one_does(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", -1)

    def trained(name, stop_at=None):
        torch.manual_seed(0)
        network = torch.nn.Linear(2, 1)

        def loss_of(batch):
            if batch == stop_at:
                raise KeyboardInterrupt
            return (network(torch.rand(2)) - batch).square().sum()

        loop.train(network, torch.optim.AdamW(network.parameters(), 0.1), range(10), loss_of, tmp_path / name)
        return network.weight.tolist()

    with pytest.raises(KeyboardInterrupt):
        trained("stopped.pt", stop_at=6)
    assert trained("stopped.pt") == trained("whole.pt")


def test_the_exported_careful_reader_agrees_with_torch():
    shipped = changed_weights(weights.CAREFUL)
    network = MultilingualNetwork(len(Box), new_head(shipped["head.weight"].shape[1])).eval()
    network.start_from(shipped)
    added = {name: torch.tensor(shipped[name]) for name in ("head.weight", "head.bias", "kinds.weight")}
    network.load_state_dict(added, strict=False)
    words = split_words(["The staff were rude, aber der Pool war schön. 早餐很好"]).written
    by_torch = network([words], torch.tensor([Box.DISLIKED]))[0].detach().numpy()
    assert np.abs(by_torch - careful_reader().logits(words, Box.DISLIKED)).mean() < 0.2


def test_the_shipped_weights_are_small():
    shipped = [*weights.FOLDER.iterdir(), *WISHES.parent.iterdir()]
    assert sum(path.stat().st_size for path in shipped if path.is_file()) < 25_000_000
