"""The concrete things that guests say of an aspect or a thing, such as "slow lifts". details.toml lists them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from recommender.domain.errors import UnknownSubjectError
from recommender.domain.reviews import Polarity
from recommender.domain.text import fold

_SIDES = {"praise": Polarity.POSITIVE, "complaint": Polarity.NEGATIVE}
_NEGATED = re.compile(r"(?:\b(?:not|no|never|t|less|more)|n['’]?t) (?:\w+ ){0,2}$")


@dataclass(frozen=True)
class Topic:
    """An aspect, or a thing if it has terms."""

    id: str
    aspect: str | None
    terms: tuple[str, ...] = ()
    praised: str = ""
    criticised: str = ""


@dataclass(frozen=True)
class Detail:
    phrase: str
    topic: Topic
    polarity: Polarity
    patterns: tuple[re.Pattern[str], ...]
    cue: re.Pattern[str]  # the first without its word boundaries, which rules a clause out in under half the time

    @property
    def id(self) -> str:
        return f"{self.topic.id}-{'for' if self.polarity > 0 else 'against'}-{fold(self.phrase).replace(' ', '-')}"

    def is_said_in(self, clause: str) -> bool:
        clause = clause.lower()
        if not self.cue.search(clause):
            return False
        first, *others = self.patterns
        found = first.search(clause)
        if not found or _NEGATED.search(clause, 0, found.start()):
            return False
        return all(pattern.search(clause) for pattern in others)


@dataclass(frozen=True)
class Phrasebook:
    aspects: dict[str, Topic]
    things: list[Topic]
    details: dict[str, Detail]

    def details_of(self, topic: Topic, polarity: Polarity) -> list[Detail]:
        return [detail for detail in self.details.values() if detail.topic is topic and detail.polarity == polarity]


@cache
def phrasebook() -> Phrasebook:
    book = tomllib.loads(files("recommender.hotel").joinpath("details.toml").read_text("utf-8"))
    aspects = {
        name: Topic(name, aspect=name, praised=entry["praised"], criticised=entry["criticised"])
        for name, entry in book["aspects"].items()
    }
    things = [Topic(name, entry.get("aspect"), tuple(entry["terms"])) for name, entry in book["things"].items()]
    details = [*_details(aspects.values(), book["aspects"]), *_details(things, book["things"])]
    return Phrasebook(aspects, things, {detail.id: detail for detail in details})


def find_detail(detail_id: str) -> Detail:
    if detail_id not in phrasebook().details:
        advice = "A hotel's summary gives the ids of its own."
        raise UnknownSubjectError(f"There is no detail '{detail_id[:50]}'. {advice}", detail_id)
    return phrasebook().details[detail_id]


def _details(topics: Iterable[Topic], entries: Mapping[str, Any]) -> Iterator[Detail]:
    for topic in topics:
        for side, polarity in _SIDES.items():
            for phrase, patterns in entries[topic.id].get(side, {}).items():
                whole_words = tuple(re.compile(rf"\b(?:{words})\b") for words in patterns)
                yield Detail(phrase, topic, polarity, whole_words, cue=re.compile(patterns[0]))
