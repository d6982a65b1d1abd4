"""Stage 3: training labels from VADER, corrected by the box that the guest wrote in."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ingest.reading.rules.grammar import NUISANCES, vader
from ingest.reading.rules.split import Clause
from recommender.domain.reviews import Polarity

VADER_THRESHOLD = 0.25
VADER_MAX_CHARACTERS = 400  # its time is quadratic in the length
CLEAR_LEAN = 1.0  # log-odds at which the wording alone overrules VADER or the box
NO_LEAN = 0.7  # below this, the wording is as much at home in either box
SHORT_CLAUSE = 9
STORY_CLAUSES = 4  # a box this long tells a story, and some of its clauses only set the scene

LUKEWARM = frozenset("ok okay average adequate alright acceptable mediocre passable".split())
_BARE_TOPICS = re.compile("[DN&P]+")
_DENIES_TROUBLE = re.compile(
    r"\b(?:no|not|never|without|hardly|didnt|couldnt|cant|cannot|wasnt|werent) "
    r"(?:(?:any|a|too|at|all|that|real|really|major|bad|nasty|outside|street|road"
    r"|have|had|notice|sign|trace|speck|spec|of|even|ever) ){0,3}"
    rf"(?:{'|'.join(sorted(NUISANCES))})\b(?! (?:proof|insulat|isolat|free|bin|pan|light))"
)
_CONTRAST = re.compile(r"\b(?:but|however|although|though|yet|except|unfortunately|sadly|otherwise)\b", re.I)
_SYMBOL = re.compile("[\u2190-\U0010ffff]")
_EVALUATES = re.compile("[AXR]")


class Example(NamedTuple):
    """A clause with what is known of where it came from."""

    clause: Clause
    text: str
    box: int  # 1 liked, -1 disliked, 0 free text or not to be trusted
    siblings: int  # clauses in the same text
    hotel_id: int


def is_disowned(clauses: Sequence[Clause]) -> bool:
    """What follows "Nothing" or "No complaints" in a box can be of either kind."""
    opening = clauses[0].words[:2] if clauses else []
    return opening[:1] in (["nothing"], ["none"]) or opening in (["no", "complaint"], ["absolutely", "nothing"])


def examples_of(text: str, clauses: Sequence[Clause], box: int, hotel_id: int) -> Iterator[Example]:
    """The box says nothing of a clause beside a "but" ("small but clean")."""
    edges = [0, *(edge for clause in clauses for edge in (clause.start, clause.end)), len(text)]
    for number, clause in enumerate(clauses):
        around = f"{text[edges[2 * number] : clause.start]} {text[clause.end : edges[2 * number + 3]]}"
        is_trusted = not is_disowned(clauses) and not _CONTRAST.search(around)
        yield Example(clause, text[clause.start : clause.end], box if is_trusted else 0, len(clauses), hotel_id)


def vader_label(text: str, longest: int = VADER_MAX_CHARACTERS) -> Polarity:
    # It spells out each emoji in several words, so a flood of them would be a long text again.
    capped = text[:40] + _SYMBOL.sub("", text[40:longest])
    compound = vader().polarity_scores(capped)["compound"]
    return Polarity((compound > VADER_THRESHOLD) - (compound < -VADER_THRESHOLD))


def vader_labels(texts: Sequence[str], longest: int = VADER_MAX_CHARACTERS) -> NDArray[np.int8]:
    # VADER knows "didnt" but not "didn t".
    return np.array([vader_label(re.sub(r"n t\b", "nt", text), longest) for text in texts], np.int8)


def is_lukewarm(clause: Clause) -> bool:
    """Its only verdict is "ok" or the like."""
    if LUKEWARM.isdisjoint(clause.words) or "X" in clause.roles or not {"above", "below"}.isdisjoint(clause.words):
        return False
    return all(role != "A" or word in LUKEWARM for word, role in zip(clause.words, clause.roles, strict=True))


def denies_trouble(clause: Clause) -> bool:
    """Its only verdict is "no bad smell" or the like."""
    if "X" not in clause.roles or len(clause.words) > SHORT_CLAUSE:
        return False
    text = " ".join(clause.words)
    if not (found := _DENIES_TROUBLE.search(text)):
        return False
    first, last = text.count(" ", 0, found.start()), text.count(" ", 0, found.end())
    return not re.search("[AX]", clause.roles[:first] + clause.roles[last + 1 :])


def corrected_labels(
    examples: Sequence[Example], by_vader: NDArray[np.int8], praise_odds: NDArray[np.float32]
) -> NDArray[np.int8]:
    """`praise_odds` is each clause's log-odds of praise against complaint, as learnt from other guests' boxes."""
    return np.array(list(map(_correct, examples, by_vader.tolist(), praise_odds.tolist())), np.int8)


def _correct(example: Example, by_vader: int, lean: float) -> int:
    clause, box = example.clause, example.box
    if _BARE_TOPICS.fullmatch(clause.roles) or is_lukewarm(clause):
        return Polarity.NEUTRAL  # only the box gives "Location" a polarity, and reading applies the box
    wording = (lean > CLEAR_LEAN) - (lean < -CLEAR_LEAN)
    if denies_trouble(clause):
        return Polarity.POSITIVE  # "no noise", in whichever box
    if not box:
        return wording
    if by_vader == box or wording == box == Polarity.POSITIVE:
        return box
    if abs(lean) < NO_LEAN:
        return Polarity.NEUTRAL
    if wording == -box:
        return wording if by_vader == wording else Polarity.NEUTRAL
    # "There were stains on the sheets" judges without any word of judgement.
    evaluates = _EVALUATES.search(clause.roles) or not NUISANCES.isdisjoint(clause.words)
    sets_the_scene = example.siblings >= STORY_CLAUSES and not evaluates
    return Polarity.NEUTRAL if by_vader == Polarity.NEUTRAL and sets_the_scene else box
