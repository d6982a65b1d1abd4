"""Reading one short text with the careful reader alone, for a visitor who is waiting for the answer."""

from collections.abc import Sequence

import numpy as np

from ingest.reading.careful import careful_logits
from ingest.reading.channels import CHANNELS, Box
from ingest.reading.findings import Findings, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.reader import read
from ingest.reading.routing import route
from ingest.reading.sentences import cut_sentences
from ingest.reading.shipped import careful_reader
from ingest.reading.tagging import Tagged
from ingest.reading.windows import UNREAD, Windows
from recommender.domain.errors import UserError

__all__ = ["careful_reader", "read_carefully"]

MAX_SENTENCES = 200  # each costs a run of the model, however short it is


def read_carefully(text: str, models: Models) -> Findings:
    return read([ReviewTexts(id=0, hotel_id=0, text=text)], models, _tag_carefully)


def _tag_carefully(texts: Sequence[str], boxes: Sequence[Box]) -> Tagged:
    sentences = cut_sentences(texts, boxes)
    if len(sentences.text) > MAX_SENTENCES:
        raise UserError(f"A review can have up to {MAX_SENTENCES} sentences or lines. Keep the part that matters most.")
    routes, words = route(texts, sentences), sentences.words
    windows = Windows.over(words, np.flatnonzero(~routes.is_skipped[sentences.text]))
    logits = np.full((len(words.written), CHANNELS), UNREAD, np.float32)
    for kept, rows in careful_logits(careful_reader(), words, sentences.box, windows):
        logits[kept] = rows
    return Tagged(sentences, routes, logits, effort=0)
