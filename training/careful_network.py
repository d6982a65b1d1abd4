"""The base model with a head, as torch trains it. recommender/language/export.py runs the same network."""

from collections.abc import Sequence
from functools import cache

import torch
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import BertConfig, BertModel

from recommender.language.base_model import BASE_MODEL, EMBEDDINGS, PADDING, WEIGHTS_FILE, to_pieces
from recommender.language.changes import Weights, base_weights

HIDDEN_PIECES = 0.05  # hiding whole pieces steadies training as dropout does, at a fraction of its time on a processor
ENCODER_RATE, ADDED_RATE = 2e-4, 4e-3


@cache
def piece_embeddings() -> Tensor:
    """They stay as they are, so that what is learnt in English holds in the other languages."""
    with safe_open(BASE_MODEL.folder() / WEIGHTS_FILE, "pt") as file:
        return torch.as_tensor(file.get_tensor(EMBEDDINGS))


class MultilingualNetwork(nn.Module):
    def __init__(self, kinds: int, head: nn.Linear) -> None:
        super().__init__()
        config = BertConfig.from_pretrained(
            BASE_MODEL.folder(),
            vocab_size=1,
            attn_implementation="eager",
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.bert = BertModel(config, add_pooling_layer=False)
        self.start_from(base_weights())
        self.bert.embeddings.requires_grad_(False)
        self.kinds = nn.Embedding.from_pretrained(torch.zeros(kinds, config.hidden_size), freeze=False)  # type: ignore[no-untyped-call]
        self.head = head

    def start_from(self, weights: Weights) -> None:
        names = [name for name in self.bert.state_dict() if name != EMBEDDINGS]
        self.bert.load_state_dict({name: torch.tensor(weights[name]) for name in names}, strict=False)

    def forward(self, texts: Sequence[Sequence[str]], kinds: Tensor) -> Tensor:
        """Texts x words x channels."""
        pieces = list(map(to_pieces, texts))
        ids = pad_sequence([torch.tensor(one.ids) for one in pieces], batch_first=True, padding_value=PADDING)
        embeddings = piece_embeddings()[ids]
        if self.training:
            embeddings *= torch.rand(*ids.shape, 1) > HIDDEN_PIECES
        embeddings = embeddings + self.kinds(kinds)[:, None]
        states = self.bert(inputs_embeds=embeddings, attention_mask=ids != PADDING).last_hidden_state
        of_word = pad_sequence([torch.tensor(one.of_word) for one in pieces], batch_first=True)
        logits: Tensor = self.head(states[torch.arange(len(ids))[:, None], of_word]).float()
        return logits

    def optimiser(self) -> torch.optim.Optimizer:
        groups = [
            {"params": self.bert.encoder.parameters(), "lr": ENCODER_RATE},
            {"params": self.head.parameters(), "lr": ADDED_RATE},
            {"params": self.kinds.parameters(), "lr": ENCODER_RATE},
        ]
        return torch.optim.AdamW(groups, weight_decay=0, fused=True)

    def trained_weights(self) -> Weights:
        trained = ((name, weights) for name, weights in self.named_parameters() if weights.requires_grad)
        return {name.removeprefix("bert."): weights.detach().numpy() for name, weights in trained}
