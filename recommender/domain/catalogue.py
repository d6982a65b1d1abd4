"""The catalogue of aspects and needs: the built-in TOML files, with an operator's own changes on top."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from recommender.domain.catalogue_format import Changes, Section, parse_changes
from recommender.domain.errors import UserError
from recommender.domain.need_catalogue import load_needs
from recommender.domain.needs import Need

WORD_LISTS = ("seeds", "cues", "room_cues", "hints")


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
    own_words: frozenset[str] = frozenset()  # those that the operator listed, which win over the reader
    needs: dict[str, Need] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        """Changes whenever the catalogue would read or score a review differently."""
        contents = list(self.aspects.values()), sorted(self.ignored), sorted(self.own_words), list(self.needs.values())
        return hashlib.sha256(repr(contents).encode()).hexdigest()

    @property
    def scored(self) -> list[Aspect]:
        return [aspect for aspect in self.aspects.values() if aspect.scored]

    @cached_property
    def discovered_words(self) -> frozenset[str]:
        return frozenset(seed for aspect in self.aspects.values() if aspect.discovered for seed in aspect.seeds)

    def scored_as(self, aspect_id: str | None) -> str | None:
        """The aspect that takes this one's opinions: itself, the one it was merged into, or none."""
        aspect = self.aspects.get(aspect_id or "")
        if aspect is None or aspect.hidden:
            return None
        return self.scored_as(aspect.merge_into) if aspect.merge_into else aspect.id


def load_catalogue(changes: str = "", discovered: tuple[Aspect, ...] = ()) -> Catalogue:
    """The built-in aspects and those discovered earlier, changed by the operator's TOML text."""
    built_in = files("recommender.domain").joinpath("catalogue.toml").read_text("utf-8")
    catalogue = _apply(Catalogue({}, frozenset()), parse_changes(built_in))
    catalogue = replace(catalogue, aspects=catalogue.aspects | {aspect.id: aspect for aspect in discovered})
    own = parse_changes(changes)
    listed = (term for section in own.sections.values() for name in WORD_LISTS for term in getattr(section, name))
    catalogue = replace(_apply(catalogue, own), own_words=frozenset([*own.ignore, *listed]))
    chosen = [aspect.id for aspect in catalogue.aspects.values() if not aspect.hidden and not aspect.discovered]
    return replace(catalogue, needs=load_needs(own.needs, aspect_ids=chosen, taken=catalogue.own_words))


def read_catalogue_file(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise UserError(f"Could not read the catalogue {path} as UTF-8 text: {error}.") from error


def _apply(catalogue: Catalogue, changes: Changes) -> Catalogue:
    aspects, ignored = catalogue.aspects, set(changes.ignore)
    for aspect_id, section in changes.sections.items():
        # A word belongs to one aspect, so listing it here moves it.
        aspects = _without(aspects, {term for name in WORD_LISTS for term in getattr(section, name)})
        old = aspects.get(aspect_id) or Aspect(aspect_id, aspect_id.replace("-", " ").capitalize())
        aspects[aspect_id] = new = _changed(old, section)
        if aspect_id not in catalogue.aspects and new.scored and not new.seeds:
            raise UserError(f'The catalogue\'s new aspect [{aspect_id}] needs seeds, such as seeds = ["dog", "pet"].')
    for aspect in aspects.values():
        if aspect.merge_into and (aspect.merge_into not in aspects or aspects[aspect.merge_into].merge_into):
            raise UserError(f"The catalogue merges [{aspect.id}] into '{aspect.merge_into}', which is not an aspect.")
    return Catalogue(_without(aspects, ignored), catalogue.ignored | ignored)


def _changed(aspect: Aspect, section: Section) -> Aspect:
    """A list of words is added to. Any other setting is replaced."""
    settings = {name: getattr(section, name) for name in section.model_fields_set - {"absorbs"}}
    lists = {name: getattr(aspect, name) + tuple(dict.fromkeys(getattr(section, name))) for name in WORD_LISTS}
    return replace(aspect, **settings | lists)


def _without(aspects: dict[str, Aspect], terms: set[str]) -> dict[str, Aspect]:
    def kept(aspect: Aspect) -> dict[str, Any]:
        return {name: tuple(term for term in getattr(aspect, name) if term not in terms) for name in WORD_LISTS}

    return {aspect.id: replace(aspect, **kept(aspect)) for aspect in aspects.values()}
