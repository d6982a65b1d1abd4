"""What a heading plainly says, in English, of a column's meaning and of whom it is about."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from importlib.resources import files
from typing import NamedTuple

from ingest.sources.judging.profiles import Kind
from recommender.domain.text import fold

PLAIN = 2  # a sureness above this comes from the heading's own words, and one below it from the model


@dataclass(frozen=True)
class Meaning:
    holds: list[str]
    names: list[str]
    words: list[str] = field(default_factory=list)
    abroad: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)


class Guess(NamedTuple):
    meaning: str
    sureness: float


class Whose(Enum):
    GUEST = auto()
    REVIEW = auto()
    HOTEL = auto()


_TOML = tomllib.loads(files(__package__).joinpath("meanings.toml").read_text("utf-8"))
MEANINGS = {name: Meaning(**fields) for name, fields in _TOML.items()}
UNKNOWN = Guess("unknown", 0)

_OWNERS = {
    Whose.GUEST: frozenset("user reviewer author guest customer traveler traveller member".split()),
    Whose.REVIEW: frozenset("review reviews comment".split()),
    Whose.HOTEL: frozenset("hotel property place listing business accommodation".split()),
}
_FILLERS = frozenset("info details data obj parts raw original source block badge".split()).union(*_OWNERS.values())
_GUESTS_OWN = dict.fromkeys(("city", "country", "location", "region", "address", "district"), "nationality")
_AS_OWNED = {
    Whose.GUEST: _GUESTS_OWN | {"name": "guest", "title": "guest", "id": "other_id", "url": "other", "stars": "score"},
    Whose.REVIEW: _GUESTS_OWN | {"name": "guest", "stars": "score"},
    Whose.HOTEL: {"name": "hotel", "title": "hotel", "id": "hotel_id", "stars": "class"},
}
_BESIDE_NESTED_REVIEWS = {"score": "average", "text": "description", "date": "updated", "name": "name"}
_WHOLE_PARENT = ("name", "text", "value", "amount")  # as in country.name


def _key(words: list[str]) -> str:
    return "".join(words)


def _words(text: str) -> list[str]:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)).split()


_NAMED: dict[str, dict[str, int]] = {}
for _name, _meaning in MEANINGS.items():
    for _rank, _heading in enumerate(_meaning.names):
        _NAMED.setdefault(_key(_words(_heading)), {}).setdefault(_name, _rank)


class Heading:
    def __init__(self, text: str, has_nested_reviews: bool = False) -> None:
        self.text = text[:300]
        self._bare = re.sub(r"\(.*?\)", "", self.text)  # a unit, as in "Rating (1-5)", is not part of the name
        self._parts = [words for part in re.split(r"(?<=\w)[./](?=[\w@])", self._bare) if (words := _words(part))]
        self.words = [word for part in self._parts for word in part]
        self._is_hotels = has_nested_reviews and not self.text.lower().startswith("reviews.")

    @cached_property
    def whose(self) -> Whose | None:
        if self._is_hotels:
            return Whose.HOTEL
        return next((owner for owner, words in _OWNERS.items() if words.intersection(self.words)), None)

    @property
    def phrase(self) -> str:
        """As the model should see it."""
        bare = re.sub(r"^reviews\.|[./](?:text|value)$", "", self._bare)
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[_./]", " ", bare)
        return " ".join(spaced.replace("İ", "i").lower().split())

    @property
    def last_phrase(self) -> str:
        """Of "attributes.DogsAllowed", "dogs allowed"."""
        return Heading(self.text.rpartition(".")[2]).phrase

    @property
    def is_known(self) -> bool:
        return any(key in _NAMED for key, _ in self._keys())

    def plain_meaning(self, kind: Kind) -> Guess | None:
        """Where none of a name's meanings fits the values, it has the first, and is less sure than any other."""
        if any(_key(part).isdigit() for part in self._parts[1:]):  # one of a list, as in photos/0/id
            return self._marked(kind, ("photo", "facilities")) or Guess("listed", PLAIN + 1)
        if _key(self.words) not in _NAMED and (marked := self._marked(kind, tuple(MEANINGS))):
            return self._translated(kind) or marked if marked.meaning == "translation" else marked
        misfit = None
        for key, sureness in self._keys():
            for meaning, rank in _NAMED.get(key, {}).items():
                if kind in MEANINGS[meaning].holds:
                    return self.as_owned(Guess(meaning, sureness - rank / 100))
                misfit = misfit or self.as_owned(Guess(meaning, PLAIN + 0.1))
        return misfit

    def as_owned(self, guess: Guess) -> Guess:
        """A guest's country is no hotel's, and a hotel's title is its name."""
        changed = _AS_OWNED.get(self.whose, {}) if self.whose else {}
        changed = changed | _BESIDE_NESTED_REVIEWS if self._is_hotels else changed
        if self.whose is Whose.REVIEW and _OWNERS[Whose.HOTEL].intersection(self.words):
            is_reviews_id = self.words[-2:] == ["review", "id"]  # as in hotelReviewId
            changed = {"hotel_id": "id"} if is_reviews_id else _AS_OWNED[Whose.HOTEL]
        return guess._replace(meaning=changed.get(guess.meaning, guess.meaning))

    def _translated(self, kind: Kind) -> Guess | None:
        """A translated traveller type or room is as good as the original."""
        words = [word for word in self._parts[-1] if word not in MEANINGS["translation"].words]
        guess = Heading(" ".join(words)).plain_meaning(kind) if words != self._parts[-1] else None
        return guess if guess and guess.meaning in ("party", "purpose", "room") else None

    def _marked(self, kind: Kind, meanings: tuple[str, ...]) -> Guess | None:
        """A survey's question has too many words for one to settle it."""
        words = set(self.words) if "?" not in self.text else set()
        found = (name for name in meanings if kind in MEANINGS[name].holds and words.intersection(MEANINGS[name].words))
        return next((Guess(name, PLAIN + 1) for name in found), None)

    def _keys(self) -> Iterator[tuple[str, float]]:
        """Ever looser readings of it. "Review date" is surer than "date"."""
        if self.words[:1] in (["review"], ["reviews"]):
            yield _key(self.words[1:]), PLAIN + 4
        yield _key(self.words), PLAIN + 3
        yield _key([word for word in self.words if word not in _FILLERS]), PLAIN + 2
        if len(self._parts) > 1:
            *_, parent, leaf = ([word for word in part if word not in _FILLERS] for part in self._parts)
            if _key(leaf) in _WHOLE_PARENT:
                yield _key(parent), PLAIN + 1
            if leaf != ["value"] or len(parent) == 1:  # ratings.value is for money, but no longer name's is
                yield _key(self._parts[-1]), PLAIN + 1
                yield _key(leaf), PLAIN + 1


def known_headings(header: list[str]) -> int:
    return sum(Heading(text).is_known for text in set(header) if 0 < len(text) < 60)
