"""Training the quick reader, on the labels and on what the careful reader taught."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from ingest.reading.quick_words import PREFIX_ROWS, SHAPES, QuickWords, prefix_row, shape
from ingest.workers.pool import batched
from recommender.language.base_model import to_pieces
from recommender.language.words import split_words
from training.careful_network import piece_embeddings
from training.examples import Example, varied
from training.loop import train
from training.loss import tagging_loss
from training.quick_network import WIDTH, QuickNetwork

KNOWN_WORDS = 20_000
BATCH_WORDS = 3_000
RATE = 4e-3
FORGOTTEN_WORDS = 0.04  # read by their prefix alone, so that the prefixes learn


def commonest_words(texts: Iterable[str]) -> list[str]:
    counts: Counter[str] = Counter()
    for batch in batched(texts, 20_000):
        counts.update(split_words([text.lower() for text in batch]).written)
    # Other scripts come only in the odd foreign review.
    return [word for word, _ in counts.most_common() if word.isascii() or not word.isalnum()][:KNOWN_WORDS]


def train_quick(epochs: Sequence[Sequence[Example]], known: list[str], checkpoint: Path, out: Path) -> None:
    """The words' vectors go beside the checkpoint, as .npy."""
    torch.manual_seed(0)
    network, quick_words, chance = QuickNetwork(_first_embeddings(known)), QuickWords(known), random.Random(0)

    @cache
    def features(word: str) -> tuple[int, int, int]:
        return quick_words.row(word), prefix_row(word), shape(word)

    def loss_of(batch: list[Example]) -> Tensor:
        rows, prefixes, shapes = torch.tensor(np.array([list(map(features, one.words)) for one in batch])).unbind(-1)
        words = torch.where(torch.rand(rows.shape) < FORGOTTEN_WORDS, prefixes, rows)
        styles = shapes + SHAPES * torch.tensor([[one.box] for one in batch])
        targets = torch.tensor(np.stack([one.targets for one in batch])).float()
        is_known = torch.tensor(np.stack([one.is_known for one in batch]))
        loss = tagging_loss(network(words, styles), targets, is_known, torch.ones_like(rows, dtype=torch.bool))
        return loss * 20 / BATCH_WORDS  # about a text's

    batches = [batch for examples in epochs for batch in _of_one_length(examples, chance)]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    train(network, optimiser, batches, loss_of, checkpoint)
    np.save(checkpoint.with_suffix(".npy"), network.word_vectors())
    out.write_bytes(network.exported())


def with_variety(examples: Sequence[Example], seed: int) -> list[Example]:
    chance = random.Random(seed)
    return [varied(example, chance) for example in examples if example.language == "en"]


def _of_one_length(examples: Sequence[Example], chance: random.Random) -> list[list[Example]]:
    by_length = defaultdict(list)
    for example in chance.sample(examples, len(examples)):
        by_length[len(example.words)].append(example)
    batches = [batch for length, alike in by_length.items() for batch in batched(alike, BATCH_WORDS // length)]
    return chance.sample(batches, len(batches))


def _first_embeddings(known: list[str]) -> Tensor:
    """The base model's own, reduced, so that a rare word starts near its synonyms."""
    meanings = torch.stack([piece_embeddings()[to_pieces([word]).ids[1:-1]].mean(dim=0) for word in known])
    meanings = torch.nn.functional.normalize(meanings - meanings.mean(dim=0))
    reduced = meanings @ torch.linalg.svd(meanings, full_matrices=False).Vh[:WIDTH].T
    return torch.cat([0.1 * torch.randn(PREFIX_ROWS, WIDTH), 0.4 * reduced / reduced.std()])
