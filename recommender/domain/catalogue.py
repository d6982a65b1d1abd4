"""The aspect catalogue: the built-in TOML file, with an operator's own changes on top."""

import hashlib
import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from recommender.domain.errors import UserError
from recommender.domain.text import term_of

WORD_LISTS = ("seeds", "cues", "room_cues", "hints")
_SETTINGS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys((*WORD_LISTS, "absorbs"), list),
    **dict.fromkeys(("label", "better", "merge_into"), str),
    **dict.fromkeys(("optional", "varied", "hidden"), bool),
    "level_weight": (int, float),
}


@dataclass(frozen=True)
class Aspect:
    """One thing that guests judge. catalogue.toml explains the fields."""

    id: str
    label: str
    better: str = "better"
    seeds: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    room_cues: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    absorbs: tuple[str, ...] = ()
    optional: bool = False
    varied: bool = False
    level_weight: float = 0.4
    hidden: bool = False
    merge_into: str | None = None
    discovered: bool = False

    @classmethod
    def from_cluster(cls, id: str, label: str, better: str, seeds: Sequence[str]) -> "Aspect":
        """Nothing says that every hotel has a lift or a roof terrace, so a discovered aspect is optional."""
        return cls(id, label, better, tuple(seeds), optional=True, discovered=True)

    @property
    def scored(self) -> bool:
        return not self.hidden and self.merge_into is None


@dataclass(frozen=True)
class Catalogue:
    aspects: dict[str, Aspect]
    ignored: frozenset[str]

    @property
    def digest(self) -> str:
        """Changes whenever the catalogue would read or score a review differently."""
        return hashlib.sha256(repr((list(self.aspects.values()), sorted(self.ignored))).encode()).hexdigest()

    def scored_as(self, aspect_id: str | None) -> str | None:
        """The aspect that takes this one's opinions: itself, the one it was merged into, or none."""
        aspect = self.aspects.get(aspect_id or "")
        if aspect is None or aspect.hidden:
            return None
        return self.scored_as(aspect.merge_into) if aspect.merge_into else aspect.id


def load_catalogue(changes: str = "", discovered: tuple[Aspect, ...] = ()) -> Catalogue:
    """The built-in aspects and those discovered earlier, changed by the operator's TOML text."""
    built_in = files("recommender.domain").joinpath("catalogue.toml").read_text("utf-8")
    catalogue = _apply(Catalogue({}, frozenset()), tomllib.loads(built_in))
    catalogue = replace(catalogue, aspects=catalogue.aspects | {aspect.id: aspect for aspect in discovered})
    try:
        return _apply(catalogue, tomllib.loads(changes))
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"The catalogue file is not valid TOML: {error}.") from error


def read_catalogue_file(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"Could not read the catalogue {path} as UTF-8 text: {error}.") from error


def _apply(catalogue: Catalogue, document: dict[str, Any]) -> Catalogue:
    aspects = dict(catalogue.aspects)
    ignored = _terms(document.pop("ignore", []), "ignore")
    for aspect_id, settings in document.items():
        _check_settings(aspect_id, settings)
        lists = {name: _terms(settings[name], f"[{aspect_id}] {name}") for name in WORD_LISTS if name in settings}
        # A word belongs to one aspect, so listing it here moves it.
        aspects = _without(aspects, {term for terms in lists.values() for term in terms})
        old = aspects.get(aspect_id) or Aspect(aspect_id, aspect_id.replace("-", " ").capitalize())
        added = {name: getattr(old, name) + terms for name, terms in lists.items()}
        aspects[aspect_id] = replace(old, **settings | added | {"absorbs": tuple(settings.get("absorbs", old.absorbs))})
        if aspect_id not in catalogue.aspects and aspects[aspect_id].scored and not aspects[aspect_id].seeds:
            raise UserError(f'The catalogue\'s new aspect [{aspect_id}] needs seeds, such as seeds = ["dog", "pet"].')
    for aspect in aspects.values():
        if aspect.merge_into and (aspect.merge_into not in aspects or aspects[aspect.merge_into].merge_into):
            raise UserError(f"The catalogue merges [{aspect.id}] into '{aspect.merge_into}', which is not an aspect.")
    return Catalogue(_without(aspects, set(ignored)), catalogue.ignored | set(ignored))


def _without(aspects: dict[str, Aspect], terms: set[str]) -> dict[str, Aspect]:
    def kept(aspect: Aspect) -> dict[str, Any]:
        return {name: tuple(term for term in getattr(aspect, name) if term not in terms) for name in WORD_LISTS}

    return {aspect.id: replace(aspect, **kept(aspect)) for aspect in aspects.values()}


def _terms(phrases: object, where: str) -> tuple[str, ...]:
    if not isinstance(phrases, list) or not all(isinstance(phrase, str) and term_of(phrase) for phrase in phrases):
        raise UserError(f"In the catalogue, {where} must be a list of words in quotes.")
    return tuple(dict.fromkeys(map(term_of, phrases)))


def _check_settings(aspect_id: str, settings: object) -> None:
    if not isinstance(settings, dict) or not re.fullmatch(r"(?!overall$)[a-z][a-z0-9-]{0,39}", aspect_id):
        raise UserError(f"In the catalogue, '{aspect_id}' must be a section with a lower-case id, such as [pets].")
    for name, value in settings.items():
        if name not in _SETTINGS:
            raise UserError(f"The catalogue's [{aspect_id}] has no setting '{name}'. Use {', '.join(_SETTINGS)}.")
        is_valid = isinstance(value, _SETTINGS[name]) and str(value).strip()
        if not is_valid or (name == "level_weight" and not 0 <= value <= 1):
            raise UserError(f"In the catalogue's [{aspect_id}], {name} cannot be {value!r}.")
