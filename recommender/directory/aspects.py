"""The aspects that hotels are scored on, and each one's terms."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from sqlalchemy import select

from recommender.domain.answers import About
from recommender.domain.errors import UnknownSubjectError
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import aspects, terms

NOUN_ORIGINS = ("seeds", "cluster")  # such a term names a thing; any other only implies its aspect


class AspectInfo(NamedTuple):
    id: str
    label: str
    better: str
    optional: bool
    discovered: bool
    merged_ids: list[str]
    mentions: int


@dataclass(frozen=True)
class AspectTerms:
    id: str
    label: str
    discovered: bool
    mentions: int
    terms: Annotated[list[str], About("The nouns that belong to it, commonest first.")]
    implied_by: Annotated[list[str], About("Other words that imply it, commonest first.")]


@dataclass(frozen=True)
class Aspects:
    aspects: list[AspectTerms]


@remembered
def all_aspects(data: Snapshot) -> dict[str, AspectInfo]:
    """Most mentioned first."""
    query = select(*aspects.c[AspectInfo._fields]).order_by(aspects.c.mentions.desc(), aspects.c.id)
    return {row.id: AspectInfo(**row._asdict()) for row in data.rows(query) if row.mentions or not row.discovered}


def aspect_named(data: Snapshot, name: str) -> AspectInfo | None:
    known = all_aspects(data)
    if name in known:
        return known[name]
    for aspect in known.values():
        if fold(name) in (fold(aspect.id), fold(aspect.label), *map(fold, aspect.merged_ids)):
            return aspect
    return None


def find_aspect(data: Snapshot, name: str) -> AspectInfo:
    if aspect := aspect_named(data, name):
        return aspect
    known = ", ".join(sorted(all_aspects(data)))
    raise UnknownSubjectError(f"There is no aspect '{name[:50]}'. Choose from {known}.", name)


def list_aspects(data: Snapshot) -> list[AspectTerms]:
    found = {
        aspect.id: AspectTerms(aspect.id, aspect.label, aspect.discovered, aspect.mentions, terms=[], implied_by=[])
        for aspect in all_aspects(data).values()
    }
    query = select(terms).where(terms.c.aspect.in_(found), terms.c.mentions > 0)
    for row in data.rows(query.order_by(terms.c.mentions.desc(), terms.c.term)):
        aspect = found[row.aspect]
        (aspect.terms if row.origin in NOUN_ORIGINS else aspect.implied_by).append(row.term)
    return list(found.values())
