"""A slim quick reader for boxes: it keeps the busiest hidden units, and learns to answer as with them all."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ingest.reading import channels
from ingest.reading.quick_words import SHAPES, QuickWords, shape
from recommender.language.runtime import open_session
from recommender.language.words import split_words
from training.corpus import BoxText
from training.loop import HAS_BFLOAT16, train
from training.loss import tagging_loss
from training.quick import BATCH_WORDS
from training.quick_network import QuickNetwork
from training.teaching import soft_targets

SLIM_HIDDEN = 160
EPOCHS, RATE = 5, 2e-3
WATCHED_BATCHES = 100  # on which a unit's worth is judged

Inputs = Tensor  # each word's row and style, 2 x texts x words


def train_slim(sentences: Sequence[BoxText], known: list[str], wide: Path, checkpoint: Path, out: Path) -> None:
    """`wide` is the last checkpoint of the reader that is to be slimmed."""
    weights = torch.load(wide, weights_only=True)["network"]
    network, chance = QuickNetwork(weights["words.weight"]), random.Random(0)
    network.load_state_dict(weights)
    teacher, by_length = open_session(network.exported()), _by_length(sentences, QuickWords(known))
    vectors = network.word_vectors()
    batches = [batch for _ in range(EPOCHS) for batch in _shuffled_batches(by_length, chance)]
    _drop_idle_units(network, batches[:WATCHED_BATCHES])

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
        for length in np.unique(lengths)
    ]


def _shuffled_batches(by_length: list[Inputs], chance: random.Random) -> list[Inputs]:
    batches: list[Inputs] = []
    for alike in by_length:
        _, texts, length = alike.shape
        batches += torch.split(alike[:, chance.sample(range(texts), texts)], BATCH_WORDS // length, dim=1)
    return chance.sample(batches, len(batches))


@torch.no_grad()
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
