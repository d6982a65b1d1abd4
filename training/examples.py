"""The labelled texts, as words with a target for each of the readers' channels. guide.md gives the files' format."""

import json
import random
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.reading import channels
from ingest.reading.channels import BOX_OF, Box
from recommender.domain.reviews import Part
from recommender.language.base_model import MAX_WORDS
from recommender.language.words import split_words
from training.corpus import measured_wordings, review_texts, text_key, wording

LABELS = Path(__file__).with_name("labels")
HELD_OUT_EVERY = 12  # of the general texts, which are a fair sample, for calibrating

_TAG = re.compile(r"(?P<name>\S+)(?P<sign>[-=+])(?P<start>\d+):(?P<end>\d+)")
_CHANNEL_OF = (
    {aspect: channels.ASPECTS.start + number for number, aspect in enumerate(channels.ASPECT_IDS)}
    | {f"@{need}": channels.NEEDS.start + number for number, need in enumerate(channels.NEED_IDS)}
    | {f"!{alert}": channels.ALERTS.start + number for number, alert in enumerate(channels.ALERT_IDS)}
    | {"!dear": channels.DEAR, "clause": channels.OPENS_CLAUSE}
)
_COVERED = {
    "opinions": channels.ASPECTS,
    "needs": channels.NEEDS,
    "marks": slice(channels.ALERTS.start, channels.DEAR + 1),
    "clauses": slice(channels.OPENS_CLAUSE, channels.OPENS_CLAUSE + 1),
}


@dataclass(frozen=True)
class Example:
    words: list[str]
    box: Box
    targets: NDArray[np.float16]  # words x channels. A choice's targets sum to its weight, which is 0 off the anchors.
    is_known: NDArray[np.bool_]  # for each yes-or-no channel, whether it was labelled at all
    language: str = "en"
    text: str = ""  # as it was written, where it was labelled


@dataclass(frozen=True)
class Labelled:
    training: list[Example]
    held_out: list[Example]


@cache
def load_labelled(data: Path) -> Labelled:
    text_of = {text_key(found.text): found.text for found in review_texts(data)}
    measured, labelled = measured_wordings(data), Labelled([], [])
    for path in sorted(LABELS.glob("*.jsonl")):
        for label in map(json.loads, path.read_text("utf-8").splitlines()):
            text = label.get("text") or text_of[label["review"]][slice(*label["span"])]
            example = to_example(text, BOX_OF[Part[label["part"].upper()]], label["tags"], label["covers"].split())
            if 0 < len(example.words) <= MAX_WORDS and wording(text) not in measured:
                is_held_out = path.stem == "general" and zlib.crc32(text.encode()) % HELD_OUT_EVERY == 0
                examples = labelled.held_out if is_held_out else labelled.training
                examples.append(replace(example, language=label.get("language", "en")))
    return labelled


def to_example(text: str, box: Box, tags: str, covers: list[str]) -> Example:
    words = split_words([text])
    targets = np.zeros((len(words.written), channels.CHANNELS), np.float16)
    for tag in _TAG.finditer(tags):
        anchor = (words.start < int(tag["end"])) & (words.end > int(tag["start"]))
        for channel in _channels(tag["name"], tag["sign"]):
            targets[anchor, channel] = 1
    is_known = np.zeros(channels.YES_OR_NO.stop, bool)
    for name in covers:
        is_known[_COVERED[name]] = True
    return Example(words.written, box, targets, is_known, text=text)


def _channels(name: str, sign: str) -> Iterator[int]:
    if name in _CHANNEL_OF:  # @parking and @view are no needs, and teach only "has" and "lacks"
        yield _CHANNEL_OF[name]
    if name in channels.ASPECT_IDS or name == "stay":  # a verdict on the whole stay teaches only its polarity
        yield channels.POLARITY.start + "-=+".index(sign)
    if name.startswith("@"):
        yield channels.HAS if sign == "+" else channels.LACKS


def varied(example: Example, chance: random.Random) -> Example:
    """As another site or guest might give it: as free text, without punctuation, or in lower case."""
    if example.box != Box.FREE and len(example.words) > 5 and chance.random() < 0.2:
        example = replace(example, box=Box.FREE)
    if chance.random() < 0.12 and (kept := [at for at, word in enumerate(example.words) if word[0].isalnum()]):
        is_dropped_harmlessly = example.targets[kept].sum() == example.targets.sum()
        if is_dropped_harmlessly and example.language != "th":  # whose vowel signs are not alphanumeric
            example = replace(example, words=[example.words[at] for at in kept], targets=example.targets[kept])
    if chance.random() < 0.06:
        example = replace(example, words=[word.lower() for word in example.words])
    return example
