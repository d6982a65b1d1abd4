"""Stage 3: training labels from VADER, corrected by the box that the guest wrote in."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ingest.clauses.grammar import vader
from ingest.clauses.split import Clause
from recommender.reviews import Polarity

VADER_THRESHOLD = 0.25
VADER_MAX_CHARACTERS = 400  # its time is quadratic in the length
CLEAR_LEAN = 1.0  # log-odds at which the wording alone overrules VADER or the box
STORY_CLAUSES = 4  # a box this long tells a story, and some of its clauses only set the scene

LUKEWARM = frozenset(["ok", "okay", "average", "adequate", "alright", "acceptable", "mediocre", "passable"])
_BARE_TOPICS = re.compile("[DN&P]+")
_EVALUATES = re.compile("[AXR]")


class Example(NamedTuple):
    """A clause with what is known of where it came from."""

    clause: Clause
    text: str
    box: int  # 1 liked, -1 disliked, 0 free text
    siblings: int  # clauses in the same text
    hotel_id: int


def vader_label(text: str) -> Polarity:
    compound = vader().polarity_scores(text[:VADER_MAX_CHARACTERS])["compound"]
    return Polarity((compound > VADER_THRESHOLD) - (compound < -VADER_THRESHOLD))


def vader_labels(texts: Sequence[str]) -> NDArray[np.int8]:
    # VADER knows "didnt" but not "didn t".
    return np.array([vader_label(re.sub(r"n t\b", "nt", text)) for text in texts], np.int8)


def is_lukewarm(clause: Clause) -> bool:
    """Its only verdict is "ok" or the like."""
    if LUKEWARM.isdisjoint(clause.words) or "X" in clause.roles or not {"above", "below"}.isdisjoint(clause.words):
        return False
    return all(role != "A" or word in LUKEWARM for word, role in zip(clause.words, clause.roles, strict=True))


def corrected_labels(
    examples: Sequence[Example], by_vader: NDArray[np.int8], leans: NDArray[np.float32]
) -> NDArray[np.int8]:
    """`leans` is each clause's log-odds of praise against complaint, as learnt from other guests' boxes."""
    return np.array(list(map(_correct, examples, by_vader.tolist(), leans.tolist())), np.int8)


def _correct(example: Example, by_vader: int, lean: float) -> int:
    clause, box = example.clause, example.box
    if _BARE_TOPICS.fullmatch(clause.roles) or is_lukewarm(clause):
        return Polarity.NEUTRAL  # only the box gives "Location" a polarity, and reading applies the box
    wording = (lean > CLEAR_LEAN) - (lean < -CLEAR_LEAN)
    if not box:
        return wording
    if by_vader == box or wording == box == Polarity.POSITIVE:
        return box
    if wording == -box:
        return wording if by_vader == wording else Polarity.NEUTRAL
    sets_the_scene = example.siblings >= STORY_CLAUSES and not _EVALUATES.search(clause.roles)
    return Polarity.NEUTRAL if by_vader == Polarity.NEUTRAL and sets_the_scene else box
