"""The public review texts that may train shipped weights, and the measuring texts that may not."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ingest.reading.channels import Box
from ingest.reading.sentences import sentence_spans
from ingest.sources.own_words import Span

_SOURCES = {
    "booking/Hotel_Reviews.csv.gz": {"Positive_Review": Box.LIKED, "Negative_Review": Box.DISLIKED},
    "tripadvisor/reviews.csv.gz": {"title": Box.FREE, "text": Box.FREE},
}
_FOR_MEASURING = ("opinions/check.jsonl", "needs/check.jsonl", "sentences/*.jsonl")


class BoxText(NamedTuple):
    box: Box
    text: str


@cache
def review_texts(data: Path) -> list[BoxText]:
    """Each once, with single spaces."""
    texts: dict[BoxText, None] = {}
    for name, boxes in _SOURCES.items():
        table = pd.read_csv(data / name, usecols=list(boxes), dtype=str, keep_default_na=False)
        for column, box in boxes.items():
            texts |= dict.fromkeys(BoxText(box, " ".join(text.split())) for text in table[column].tolist())
    return [found for found in texts if found.text]


def sentences_of(text: str) -> list[str]:
    return [text[start:end].strip() for start, end in sentence_spans(text, Span(0, len(text)))]


def text_key(text: str) -> str:
    """Labels name a text by this, because the texts are other people's and are not committed."""
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def wording(text: str) -> str:
    """The same for texts that differ only in case, spacing and punctuation."""
    return re.sub(r"\W+", "", text.lower())


def measured_wordings(data: Path) -> set[str]:
    lines = (line for pattern in _FOR_MEASURING for path in data.glob(pattern) for line in path.open(encoding="utf-8"))
    return {wording(json.loads(line)["text"]) for line in lines if line.strip()}
