"""The examples' format: one request a line, with marks such as [quiet|quiet!] or [the Louvre|@place].

A wish's tag may end in ! (a must), ? (nice to have) or - (rejected).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recommender.language.words import split_words
from recommender.wishes.marks import COLUMNS, STRENGTH_COLUMNS, TAGS, WISH_TAGS, Strength

EXAMPLES = Path(__file__).parent / "examples"

_MARK = re.compile(r"\[(?P<text>[^\[\]|]+)\|(?P<tag>[^\[\]|]+?)(?P<sign>[!?-]?)\]")
_STRENGTH_OF = {"": Strength.WANTED, "?": Strength.NICE, "!": Strength.MUST, "-": Strength.REJECTED}


@dataclass(frozen=True)
class Stretch:
    text: str
    tag: str | None = None
    strength: Strength = Strength.WANTED


Request = list[Stretch]


@dataclass(frozen=True)
class Lesson:
    words: list[str]
    targets: NDArray[np.float32]  # words x columns


def load_requests(folder: Path = EXAMPLES) -> list[Request]:
    lines = (line for path in sorted(folder.glob("*.txt")) for line in path.read_text("utf-8").splitlines())
    return [parse(line) for line in lines if line.strip()]


def parse(line: str) -> Request:
    request = [stretch for stretch in _stretches(line) if stretch.text]
    if any(stretch.tag not in (*TAGS, None) or re.search(r"[\[\]|]", stretch.text) for stretch in request):
        raise ValueError(f"This example has a broken mark or an unknown tag: {line}")
    return request


def _stretches(line: str) -> Iterator[Stretch]:
    done = 0
    for mark in _MARK.finditer(line):
        yield Stretch(line[done : mark.start()])
        yield Stretch(mark["text"], mark["tag"], _STRENGTH_OF[mark["sign"]])
        done = mark.end()
    yield Stretch(line[done:])


def text_of(request: Request) -> str:
    return "".join(stretch.text for stretch in request)


def to_lesson(request: Request) -> Lesson:
    words = split_words([text_of(request)])
    targets, start = np.zeros((len(words.written), COLUMNS), np.float32), 0
    for stretch in request:
        end = start + len(stretch.text)
        is_inside = (words.start < end) & (words.end > start)
        if stretch.tag:
            targets[is_inside, TAGS.index(stretch.tag)] = 1
        if stretch.tag in WISH_TAGS:
            targets[is_inside, STRENGTH_COLUMNS] = [strength == stretch.strength for strength in Strength]
        start = end
    return Lesson(words.written, targets)
