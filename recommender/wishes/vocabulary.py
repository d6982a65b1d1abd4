"""The words that ingest stored, and what a traveller means by each."""

from typing import NamedTuple

from sqlalchemy import select

from recommender.directory.aspects import NOUN_ORIGINS, all_aspects
from recommender.domain.text import term_of
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import terms


class Term(NamedTuple):
    term: str
    aspect: str | None
    origin: str
    synonym_of: str
    specific: bool
    mentions: int

    @property
    def is_noun(self) -> bool:
        return self.origin in NOUN_ORIGINS


@remembered
def vocabulary(data: Snapshot) -> dict[str, Term]:
    known = all_aspects(data)
    stored = (Term(**row._asdict()) for row in data.rows(select(*terms.c[Term._fields])))
    found = {term.term: term for term in stored if term.aspect in known or (term.specific and term.mentions)}
    names = {term_of(name): aspect.id for aspect in known.values() for name in (aspect.id, aspect.label)}
    for name, aspect in names.items():
        if aspect in known and (name not in found or found[name].aspect != aspect or found[name].specific):
            found[name] = Term(name, aspect, origin="seeds", synonym_of=name, specific=False, mentions=0)
    return found


@remembered
def related_terms(data: Snapshot, name: str) -> tuple[str, ...]:
    """The term, its synonyms, and the compounds that hold one of them: "bar" takes in "rooftop bar"."""
    known = vocabulary(data)
    if name not in known:
        return (name,)
    term = known[name]
    synonyms = {other.term for other in known.values() if other.synonym_of == term.synonym_of and " " not in name}
    same = {synonym for synonym in synonyms if " " not in synonym} | {name}
    in_aspect = (other.term for other in known.values() if term.aspect in (None, other.aspect))
    return tuple(sorted(same.union(other for other in in_aspect if not same.isdisjoint(other.split()))))
