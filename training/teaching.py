"""The careful reader labels millions of words for the quick one, chosen where a first quick reader is unsure."""

import json
import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from ingest.reading import channels
from ingest.reading.channels import Box
from ingest.reading.doubt import expected_mistakes
from ingest.reading.quick import QuickReader
from ingest.reading.windows import Logits, Windows
from ingest.workers.pool import Workers, batched
from recommender.language.base_model import MAX_WORDS
from recommender.language.tagger import Tagger
from recommender.language.words import split_words
from training.corpus import BoxText, sentences_of, wording
from training.examples import Example

BOX_WORDS, PROSE_WORDS = 2_600_000, 3_000_000
LESSON_SENTENCES = 5_000
EASY = 0.1  # the mistakes that a sentence is credited with anyway, so that plain ones are taught too
AS_FREE_TEXT = 0.1  # of the boxes, for the sites that strip punctuation and have none
LEANING = 0.05  # how much a word's polarity matters where it anchors nothing


def choose_sentences(texts: Sequence[BoxText], scout: QuickReader, left_out: set[str]) -> list[BoxText]:
    distinct = {
        (box, wording(sentence)): BoxText(box, sentence) for box, text in texts for sentence in sentences_of(text)
    }
    sentences = [sentence for (_, words), sentence in distinct.items() if words and words not in left_out]
    lengths, doubts = np.concatenate([_measure(batch, scout) for batch in batched(sentences, LESSON_SENTENCES)], axis=1)
    # Sampling without replacement, each in proportion to its mistakes for the time that it takes to teach.
    order = np.argsort(
        np.random.default_rng(0).exponential(size=len(sentences)) * (lengths + 10) / (doubts + EASY) ** 1.5
    )
    is_prose = np.array([sentence.box == Box.FREE for sentence in sentences])
    chosen: list[BoxText] = []
    for is_kind, most_words in ((is_prose, PROSE_WORDS), (~is_prose, BOX_WORDS)):
        fitting = order[is_kind[order] & (lengths[order] <= MAX_WORDS)]
        chosen += [sentences[number] for number in fitting[lengths[fitting].cumsum() <= most_words].tolist()]
    chance = random.Random(0)
    chance.shuffle(chosen)
    return [one._replace(box=Box.FREE) if chance.random() < AS_FREE_TEXT else one for one in chosen]


def _measure(sentences: list[BoxText], scout: QuickReader) -> np.ndarray:
    words, boxes = split_words([one.text for one in sentences]), np.array([one.box for one in sentences])
    logits = scout.logits(words, boxes, Windows.over(words, np.arange(words.texts)))
    return np.stack([np.diff(words.edges), expected_mistakes(words, logits)])


def save_sentences(sentences: list[BoxText], path: Path) -> None:
    path.write_text(json.dumps(sentences))


def load_sentences(path: Path) -> list[BoxText]:
    return [BoxText(Box(box), text) for box, text in json.loads(path.read_text())]


def taught_examples(sentences: list[BoxText], careful: Path, folder: Path, workers: Workers) -> Iterator[Example]:
    """Each lesson is kept in `folder`, so a stopped run goes on where it was."""
    folder.mkdir(exist_ok=True)
    lessons = {folder / f"{number}.npy": batch for number, batch in enumerate(batched(sentences, LESSON_SENTENCES))}
    missing = [path for path in lessons if not path.exists()]
    for path, targets in zip(missing, workers.map(_teach, map(lessons.get, missing), careful), strict=True):
        np.save(path.with_suffix(".part.npy"), targets)
        path.with_suffix(".part.npy").replace(path)
        print(f"  lesson {int(path.stem) + 1} of {len(lessons)}", flush=True)
    everything = np.ones(channels.YES_OR_NO.stop, bool)
    for path, lesson in lessons.items():
        words, targets = split_words([sentence.text for sentence in lesson]), np.load(path)
        for sentence, first, last in zip(lesson, words.edges[:-1], words.edges[1:], strict=True):
            yield Example(words.written[first:last], sentence.box, targets[first:last], everything)


_tagger = cache(Tagger)


def _teach(sentences: list[BoxText], careful: Path) -> np.ndarray:
    words = split_words([sentence.text for sentence in sentences])
    spans = zip(sentences, words.edges[:-1], words.edges[1:], strict=True)
    logits = [_tagger(careful).logits(words.written[first:last], sentence.box) for sentence, first, last in spans]
    return soft_targets(np.concatenate(logits)).astype(np.float16)


def soft_targets(logits: Logits) -> Logits:
    yes = expit(logits[:, channels.YES_OR_NO])
    is_judged, is_need = (yes[:, kind].max(axis=1, keepdims=True) for kind in (channels.ASPECTS, channels.NEEDS))
    polarity = softmax(logits[:, channels.POLARITY], axis=1) * np.maximum(is_judged, LEANING)
    presence = softmax(logits[:, channels.PRESENCE], axis=1) * np.maximum(is_need, is_judged / 4)
    return np.hstack([yes, polarity, presence])
