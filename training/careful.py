"""Training the careful reader on the labels."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ingest.reading.channels import Box
from recommender.language.base_model import to_pieces
from recommender.language.changes import save_changes
from training.careful_network import MultilingualNetwork, piece_embeddings
from training.examples import Example, varied
from training.loop import train
from training.loss import new_head, tagging_loss
from training.wishes.markup import Lesson

Text = TypeVar("Text", Example, Lesson)

EPOCHS = 3
BATCH_PIECES = 800
USUAL_BATCH_TEXTS = 32


def train_careful(examples: Sequence[Example], checkpoint: Path, out: Path) -> None:
    torch.manual_seed(0)
    network = MultilingualNetwork(len(Box), new_head(piece_embeddings().shape[1]))

    def loss_of(batch: list[Example]) -> Tensor:
        logits = network([one.words for one in batch], torch.tensor([one.box for one in batch]))
        targets = pad_sequence([torch.tensor(one.targets, dtype=torch.float32) for one in batch], batch_first=True)
        is_word = pad_sequence([torch.ones(len(one.words), dtype=torch.bool) for one in batch], batch_first=True)
        is_known = torch.tensor(np.stack([one.is_known for one in batch]))
        return tagging_loss(logits, targets, is_known, is_word) / USUAL_BATCH_TEXTS

    chance = random.Random(0)
    few = [example for example in examples if example.language != "en"]  # so they are shown twice as often
    batches = [batch for _ in range(EPOCHS) for batch in _epoch([*examples, *few], chance)]
    train(network, network.optimiser(), batches, loss_of, checkpoint)
    save_changes(network.trained_weights(), out)


def _epoch(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    shuffled = [varied(example, chance) for example in chance.sample(examples, len(examples))]
    batches = list(of_like_length(shuffled))
    return chance.sample(batches, len(batches))


def of_like_length(examples: list[Text]) -> Iterator[list[Text]]:
    lengths = [len(to_pieces(example.words).ids) for example in examples]
    batch: list[Text] = []
    for number in np.argsort(lengths, kind="stable").tolist():
        batch.append(examples[number])
        if len(batch) * lengths[number] >= BATCH_PIECES:
            yield batch
            batch = []
    if batch:
        yield batch
