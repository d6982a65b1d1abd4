"""A place's name, reduced to the words that are its own and the kinds of place that it says it is."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from recommender.domain.text import fold

_BESIDE_THE_POINT = re.compile(
    r"\b(?:^hotels?(?= near| close| next| in )|(?:north|south) terminal|terminal(?: \d\w?)?|t\d\w?)\b"
)
_ORDINAL = re.compile(r"\b0?(\d\d?)(?:st|nd|rd|th|e|er|eme)?\b")
_SHORT_STREET = re.compile(r"(?<=\w )st(?= station$| tube$|$)")  # elsewhere it is a saint


class Wording(NamedTuple):
    own: str  # "eiffel"
    kinds: frozenset[str]  # {"tower"}


@dataclass(frozen=True)
class CommonWords:
    fillers: frozenset[str]
    same: dict[str, str]
    kinds: dict[str, str]
    countries: dict[str, list[str]]


def wording(said: str) -> Wording:
    return folded_wording(fold(said))


def folded_wording(folded: str) -> Wording:
    common = common_words()
    plain = _SHORT_STREET.sub("street", _ORDINAL.sub(r"\1", _BESIDE_THE_POINT.sub("", folded)))
    words = [common.same.get(word, word) for word in plain.split() if word not in common.fillers]
    own = [word for word in words if word not in common.kinds]
    return Wording(" ".join(own), frozenset(common.kinds[word] for word in words if word in common.kinds))


@cache
def common_words() -> CommonWords:
    listed = tomllib.loads(files("recommender.directory").joinpath("place_words.toml").read_text("utf-8"))

    def by_word(groups: dict[str, str]) -> dict[str, str]:
        return {word: usual for usual, others in groups.items() for word in (usual, *others.split())}

    return CommonWords(
        fillers=frozenset(listed["fillers"].split()),
        same=by_word(listed["same"]),
        kinds=by_word(listed["kinds"]),
        countries=listed["countries"],
    )
