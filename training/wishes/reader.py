"""Training the wish reader, which starts as the careful review reader."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence

from ingest.reading import channels
from recommender.language.changes import Weights, changed_weights, save_changes
from recommender.wishes.marking import REQUEST_KIND
from recommender.wishes.marks import COLUMNS, STRENGTH_COLUMNS, TAG_COLUMNS, TAGS
from training.careful import USUAL_BATCH_TEXTS, of_like_length
from training.careful_network import MultilingualNetwork
from training.loop import train
from training.loss import RARE_AT_FIRST
from training.wishes.markup import Lesson, Request, to_lesson
from training.wishes.variety import Variety

EPOCHS = 15
KEPT_LAYERS = 3  # the lowest stay as the review reader has them, which saves a fifth of the time


def train_wishes(requests: Sequence[Request], careful: Path, checkpoint: Path, out: Path, epochs: int = EPOCHS) -> None:
    torch.manual_seed(0)
    network = _from_review_reader(changed_weights(careful))
    kept = nn.ModuleList([network.kinds, *network.bert.encoder.layer[:KEPT_LAYERS]]).requires_grad_(False)

    def loss_of(batch: list[Lesson]) -> Tensor:
        logits = network([lesson.words for lesson in batch], torch.full([len(batch)], REQUEST_KIND))
        targets = pad_sequence([torch.tensor(lesson.targets) for lesson in batch], batch_first=True)
        is_word = pad_sequence([torch.ones(len(lesson.words), dtype=torch.bool) for lesson in batch], batch_first=True)
        return _marking_loss(logits, targets, is_word) / USUAL_BATCH_TEXTS

    train(network, network.optimiser(), _batches(requests, epochs), loss_of, checkpoint)
    kept.requires_grad_(True)  # they too differ from the base model, so they are saved
    save_changes(network.trained_weights(), out)


def _from_review_reader(careful: Weights) -> MultilingualNetwork:
    """An aspect or a need starts with the row that finds it in reviews."""
    head = nn.Linear(careful["head.weight"].shape[1], COLUMNS)
    nn.init.normal_(head.weight, std=0.02)
    nn.init.zeros_(head.bias)
    head.bias.data[TAG_COLUMNS] = RARE_AT_FIRST
    for row, tag in enumerate([*channels.ASPECT_IDS, *channels.NEED_IDS]):
        head.weight.data[TAGS.index(tag)] = torch.tensor(careful["head.weight"][row])
        head.bias.data[TAGS.index(tag)] = float(careful["head.bias"][row])
    network = MultilingualNetwork(kinds=1, head=head)
    network.start_from(careful)
    network.kinds.weight.data[REQUEST_KIND] = torch.tensor(careful["kinds.weight"][channels.Box.FREE])
    return network


def _batches(requests: Sequence[Request], epochs: int) -> list[list[Lesson]]:
    chance, batches = random.Random(0), []
    variety = Variety(requests, chance)
    for _ in range(epochs):
        epoch = list(of_like_length([lesson for lesson in map(to_lesson, variety.epoch()) if lesson.words]))
        batches += chance.sample(epoch, len(epoch))
    return batches


def _marking_loss(logits: Tensor, targets: Tensor, is_word: Tensor) -> Tensor:
    """Which word names a wish is partly taste, so each request's highest answer is judged as well as each word's."""
    answers, truths = logits[..., TAG_COLUMNS], targets[..., TAG_COLUMNS]
    by_word = binary_cross_entropy_with_logits(answers[is_word], truths[is_word], reduction="sum")
    highest = answers.masked_fill(~is_word[..., None], -torch.inf).amax(dim=1)
    by_request = binary_cross_entropy_with_logits(highest, truths.amax(dim=1), reduction="sum")
    by_strength = -(logits[..., STRENGTH_COLUMNS].log_softmax(dim=-1) * targets[..., STRENGTH_COLUMNS]).sum()
    return by_word + by_request + by_strength
