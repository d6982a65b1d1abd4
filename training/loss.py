"""How far a reader's logits are from their targets, whether those are labels or another reader's probabilities."""

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from ingest.reading import channels

RARE_AT_FIRST = -6.0  # nearly every answer is no, and a reader that starts at even odds wastes its first epoch


def new_head(width: int) -> nn.Linear:
    head = nn.Linear(width, channels.CHANNELS)
    nn.init.normal_(head.weight, std=0.02)
    nn.init.zeros_(head.bias)
    head.bias.data[: channels.OPENS_CLAUSE] = RARE_AT_FIRST
    return head


def tagging_loss(logits: Tensor, targets: Tensor, is_known: Tensor, is_word: Tensor) -> Tensor:
    """Summed over a batch of texts x words x channels.

    Labellers differ on which word anchors an opinion, so each text's highest answer is judged as well as each word's.
    """
    answers, truths = logits[..., channels.YES_OR_NO], targets[..., channels.YES_OR_NO]
    by_word = binary_cross_entropy_with_logits(answers, truths, reduction="none") * is_word[..., None]
    highest = answers.masked_fill(~is_word[..., None], -torch.inf).amax(dim=1)
    by_text = binary_cross_entropy_with_logits(highest, truths.amax(dim=1), reduction="none")
    loss = ((by_word.sum(dim=1) + by_text) * is_known).sum()
    for choice in (channels.POLARITY, channels.PRESENCE):
        loss = loss - (logits[..., choice].log_softmax(dim=-1) * targets[..., choice]).sum()
    return loss
