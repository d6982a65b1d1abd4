"""Putting trained weights into the package, and fitting the small things that go with them."""

import json
import random
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from spacy.util import get_lang_class

from ingest.fitting.fit import read_sample
from ingest.fitting.sentiment.contest import distinct, label, train_classifiers
from ingest.fitting.terms.implied import implying_words
from ingest.fitting.terms.placing import find_terms, fit_aspects
from ingest.progress import Progress
from ingest.reading import channels, weights
from ingest.reading.anchors import Calibration, possible_opinions
from ingest.reading.channels import Box
from ingest.reading.clauses import cut_clauses
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models
from ingest.reading.shipped import KnownWords
from ingest.reading.tagging import tag
from ingest.workers.pool import Workers
from recommender.domain.catalogue import load_catalogue
from recommender.wishes.weights import WISHES
from training.corpus import BoxText, measured_wordings, review_texts, sentences_of, wording
from training.examples import Example

NEIGHBOURING_LANGUAGES = ("de", "es", "fr", "it", "nl", "pt")
SURELY_ENGLISH = 1_200  # the commonest words, such as "close" and "general", whatever else they are
STARTER_BOXES, STARTER_PROSE = 80_000, 2_000
STARTER_GROUPS = 1_000  # the texts are dealt into these, which stand in for hotels

_PART_OF = {Box.LIKED: "liked", Box.DISLIKED: "disliked", Box.FREE: "text"}


def ship_readers(careful: Path, quick: Path, slim: Path, known: list[str]) -> None:
    shutil.copyfile(careful, weights.CAREFUL)
    shutil.copyfile(quick, weights.QUICK)
    shutil.copyfile(quick.with_suffix(".npy"), weights.WORD_VECTORS)
    shutil.copyfile(slim, weights.SLIM)
    foreign = {word for code in NEIGHBOURING_LANGUAGES for word in get_lang_class(code).Defaults.stop_words}
    foreign -= {*get_lang_class("en").Defaults.stop_words, *(word for word in known[:SURELY_ENGLISH] if len(word) > 3)}
    words = KnownWords(commonest=known, not_english=sorted(foreign.intersection(known) - {"s", "t", "d", "m"}))
    weights.KNOWN_WORDS.write_text(json.dumps(asdict(words), separators=(",", ":")), "utf-8")


def ship_wish_reader(trained: Path) -> None:
    shutil.copyfile(trained, WISHES)


def ship_calibration(held_out: list[Example]) -> None:
    lines = {
        "prose": _calibration([example for example in held_out if example.box == Box.FREE]),
        "boxes": _calibration([example for example in held_out if example.box != Box.FREE]),
    }
    weights.CALIBRATION.write_text(json.dumps({name: asdict(line) for name, line in lines.items()}) + "\n", "utf-8")


def _calibration(examples: list[Example]) -> Calibration:
    """An opinion is right if its text was labelled with that aspect and polarity."""
    tagged = tag([example.text for example in examples], [example.box for example in examples])
    clauses = cut_clauses(tagged)
    found = possible_opinions(tagged, clauses)
    labelled = [one.targets[:, channels.ASPECTS].T @ one.targets[:, channels.POLARITY] > 0 for one in examples]
    is_right = np.array(labelled)[clauses.text[found.clause], found.label, found.side + 1]
    line = LogisticRegression(C=100).fit(logit(found.confidence.clip(1e-6, 1 - 1e-6))[:, None], is_right)
    return Calibration(round(line.coef_.item(), 3), round(line.intercept_.item(), 3))


def ship_starter(data: Path, workers: Workers) -> None:
    """A fit like an operator's, on a larger sample. It adds the words that imply an aspect, and discovers none."""
    catalogue, quiet = load_catalogue(), Progress()
    clauses = read_sample(_starter_sample(data), workers, quiet)
    trained = train_classifiers(label(distinct(clauses), workers, _ignore), _ignore)
    vocabulary = find_terms(clauses, catalogue)
    assert trained and vocabulary
    placed = fit_aspects(vocabulary, catalogue, quiet).terms
    nouns = {name: term._replace(aspect=catalogue.scored_as(term.aspect)) for name, term in placed.items()}
    implying = implying_words(clauses, left_out=catalogue.ignored | {name for name in nouns if nouns[name].aspect})
    weights.STARTER.write_bytes(Models(catalogue, trained.winner, nouns | implying).packed)


def _starter_sample(data: Path) -> list[ReviewTexts]:
    chance, measured = random.Random(0), measured_wordings(data)
    chosen: list[BoxText] = []
    for is_prose, count in ((False, STARTER_BOXES), (True, STARTER_PROSE)):
        chosen += chance.sample([one for one in review_texts(data) if (one.box == Box.FREE) == is_prose], count)
    return [
        ReviewTexts(id=number, hotel_id=number % STARTER_GROUPS, **{_PART_OF[box]: " ".join(kept)})
        for number, (box, text) in enumerate(chosen)
        if wording(text) not in measured
        and (kept := [sentence for sentence in sentences_of(text) if wording(sentence) not in measured])
    ]


def _ignore(steps: int) -> None:
    pass
