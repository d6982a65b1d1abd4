"""Telling which concrete things a complaint is about, by the rules in things.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from recommender.domain.text import term_of

_NEAR, _NEXT = r"(?: \w+){0,4} ", r"(?: \w+){0,3} "


class Thing(NamedTuple):
    id: str
    label: str
    aspect: str


@dataclass(frozen=True)
class _Rule:
    thing: Thing
    aspects: frozenset[str]
    patterns: tuple[re.Pattern[str], ...]
    unless: re.Pattern[str] | None

    def is_met(self, words: str, aspects: frozenset[str]) -> bool:
        is_said = self.aspects <= aspects and all(pattern.search(words) for pattern in self.patterns)
        return is_said and not (self.unless and self.unless.search(words))


class ThingBook:
    def __init__(self, book: Mapping[str, Any]) -> None:
        self._lists: Mapping[str, str] = book["words"]
        self._by_first_word: dict[str, list[_Rule]] = defaultdict(list)  # so that few are tried on a clause
        self._not_by_noun = book["not_by_noun"]
        self._taken = set(self._choices(book["too_general"]))
        for aspect in (name for name in book if name not in ("words", "too_general", "not_by_noun")):
            for name, entry in book[aspect].items():
                for rule in entry["says"]:
                    self._add(Thing(name, entry["label"], aspect), rule, entry.get("unless"))

    def things_in(self, clause: str, aspects: frozenset[str]) -> set[Thing]:
        """`aspects` are those that the reader found the clause to complain of."""
        words = term_of(clause)
        keys = {*words.split(), *(f"@{aspect}" for aspect in aspects)}
        rules = (rule for key in keys for rule in self._by_first_word.get(key, ()))
        return {rule.thing for rule in rules if rule.is_met(words, aspects)}

    def leaves_alone(self, noun: str, aspect: str) -> bool:
        """Whether it may be a thing of its own. The rest of a rule's noun would be counted as if it were the whole."""
        return aspect not in self._not_by_noun and noun not in self._taken

    def _add(self, thing: Thing, written: str, unless: str | None) -> None:
        parts = written.split(" & ")
        rule = _Rule(
            thing,
            aspects=frozenset(part[1:] for part in parts if part.startswith("@")),
            patterns=tuple(self._pattern(part) for part in parts if not part.startswith("@")),
            unless=self._pattern(unless) if unless else None,
        )
        first, *others = re.split(" [~>&] ", written)
        self._taken.update(self._choices("|".join([first, *others])))
        for key in {first} if first.startswith("@") else {choice.split()[0] for choice in self._choices(first)}:
            self._by_first_word[key].append(rule)

    def _pattern(self, part: str) -> re.Pattern[str]:
        sides = [f"(?:{'|'.join(self._choices(side))})" for side in re.split(" [~>] ", part)]
        orders = [_NEAR.join(sides), _NEAR.join(reversed(sides))] if " ~ " in part else [_NEXT.join(sides)]
        return re.compile(rf"\b(?:{'|'.join(orders)})\b")

    def _choices(self, written: str) -> Iterable[str]:
        for choice in map(str.strip, written.split("|")):
            yield from self._choices(self._lists[choice[1:]]) if choice.startswith("$") else [term_of(choice)]


@cache
def thing_book() -> ThingBook:
    return ThingBook(tomllib.loads(files("recommender.owner").joinpath("things.toml").read_text("utf-8")))
