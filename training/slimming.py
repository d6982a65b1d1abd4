"""A slim quick reader for boxes: it keeps the busiest hidden units, and learns to answer as with them all."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ingest.reading import channels
from ingest.reading.channels import Box
from ingest.reading.quick_words import SHAPES, QuickWords, shape
from recommender.language.base_model import MAX_WORDS
from recommender.language.runtime import open_session
from recommender.language.words import split_words
from training.corpus import BoxText, wording
from training.loop import HAS_BFLOAT16, train
from training.loss import tagging_loss
from training.quick import BATCH_WORDS
from training.quick_network import QuickNetwork
from training.slim_network import SlimNetwork, usual_sizes
from training.teaching import soft_targets

SLIM_HIDDEN = 160
EPOCHS, RATE = 6, 2.5e-3
WATCHED_BATCHES = 100  # on which a unit's worth and the state's usual size are judged

_BOXES = Box.LIKED, Box.DISLIKED

Inputs = Tensor  # each word's row and style, 2 x texts x words


def slimming_sentences(texts: Sequence[BoxText], chosen: Sequence[BoxText], left_out: set[str]) -> list[BoxText]:
    """Every box, and the `chosen` sentences too. Prose is put into a box, since only it has punctuation."""
    chance = random.Random(0)
    boxes = [one for one in texts if one.box != Box.FREE and wording(one.text) not in left_out]
    in_a_box = (one._replace(box=chance.choice(_BOXES)) if one.box == Box.FREE else one for one in chosen)
    return [*boxes, *in_a_box]


def train_slim(sentences: Sequence[BoxText], known: list[str], wide: Path, checkpoint: Path, out: Path) -> None:
    """`wide` is the reader that is to be slimmed. Its last checkpoint lies beside it."""
    weights = torch.load(wide.with_suffix(".pt"), weights_only=True)["network"]
    start, chance = QuickNetwork(weights["words.weight"]), random.Random(0)
    start.load_state_dict(weights)
    teacher, vectors, by_length = open_session(wide), start.word_vectors(), _by_length(sentences, QuickWords(known))
    batches = [batch for _ in range(EPOCHS) for batch in _shuffled_batches(by_length, chance)]
    network = _slimmed(start, batches[:WATCHED_BATCHES])

    def loss_of(batch: Inputs) -> Tensor:
        words, styles = batch.long()
        (answers,) = teacher.run(None, {"words": vectors[words.numpy()], "styles": styles.numpy()})
        targets = torch.from_numpy(soft_targets(answers.reshape(-1, channels.CHANNELS))).reshape(answers.shape)
        loss = tagging_loss(network(words, styles), targets, torch.tensor(True), torch.ones_like(words).bool())
        return loss * 20 / BATCH_WORDS

    network.words.requires_grad_(False)  # both networks use the same vectors
    learning = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(learning, RATE, betas=(0.9, 0.98), weight_decay=0, fused=True)
    train(network, optimiser, batches, loss_of, checkpoint)
    out.write_bytes(network.exported())


def _by_length(sentences: Sequence[BoxText], known: QuickWords) -> list[Inputs]:
    words, boxes = split_words([one.text for one in sentences]), np.array([one.box for one in sentences])
    styles = words.each(shape, np.int32) + SHAPES * boxes[words.text]
    features, lengths = np.stack([words.each(known.row, np.int32), styles]), np.diff(words.edges)
    return [
        torch.tensor(features[:, words.edges[:-1][lengths == length, None] + np.arange(length)], dtype=torch.int32)
        for length in np.unique(lengths[(lengths > 0) & (lengths <= MAX_WORDS)])
    ]


def _shuffled_batches(by_length: list[Inputs], chance: random.Random) -> list[Inputs]:
    batches: list[Inputs] = []
    for alike in by_length:
        _, texts, length = alike.shape
        batches += torch.split(alike[:, chance.sample(range(texts), texts)], BATCH_WORDS // length, dim=1)
    return chance.sample(batches, len(batches))


@torch.no_grad()
def _slimmed(wide: QuickNetwork, batches: list[Inputs]) -> SlimNetwork:
    _drop_idle_units(wide, batches)
    sizes = torch.stack([usual_sizes(wide, *batch.long()) for batch in batches]).mean(dim=0)
    return SlimNetwork(wide, sizes.tolist())


def _drop_idle_units(network: QuickNetwork, batches: list[Inputs]) -> None:
    """A unit is worth what it adds to the state. A fifth of them hardly ever fire."""
    energy = {block.back: torch.zeros(block.back.in_features) for block in network.each_block()}

    def watch(layer: torch.nn.Linear, inputs: tuple[Tensor]) -> None:
        energy[layer] += inputs[0].float().square().sum(dim=(0, 1))

    for layer in energy:
        layer.register_forward_pre_hook(watch)
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            network(*batch.long())
    for block in network.each_block():
        block.keep_units((energy[block.back] * block.back.weight.square().sum(dim=0)).topk(SLIM_HIDDEN).indices)
