"""The terms that a database knows: what the clusters placed, under what the catalogue says."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from recommender.domain.catalogue import WORD_LISTS, Catalogue
from recommender.domain.text import term_of


class Term(NamedTuple):
    """A noun that the clustering placed, or another word that the reader often took to imply an aspect."""

    aspect: str | None
    sure: bool  # otherwise it only hints at its aspect
    synonym_of: str  # the commonest term for the same thing, often itself
    is_noun: bool = True

    @property
    def origin(self) -> str:
        return "cluster" if self.is_noun else "cues" if self.sure else "hints"


class TermRow(NamedTuple):
    term: str
    aspect: str | None
    origin: str
    synonym_of: str
    specific: bool  # a thing of its own, such as a kettle, rather than another name for its aspect
    mentions: int = 0


def vocabulary_rows(catalogue: Catalogue, terms: Mapping[str, Term]) -> Iterator[TermRow]:
    meanings = {name: (term.aspect, term.origin) for name, term in terms.items() if name not in catalogue.ignored}
    for aspect in catalogue.aspects.values():
        for origin in WORD_LISTS:
            meanings |= dict.fromkeys(getattr(aspect, origin), (aspect.id, origin))
    general = {seed for aspect in catalogue.aspects.values() if not aspect.varied for seed in aspect.seeds}
    names = {term_of(name) for aspect in catalogue.aspects.values() for name in (aspect.id, aspect.label)}

    for name, (aspect_id, origin) in meanings.items():
        synonym = terms[name].synonym_of if name in terms else name
        # "Wi-Fi speed" is just Wi-Fi, but a sofa bed is not just a bed.
        is_general = not names.isdisjoint((name, synonym)) or not general.isdisjoint((name, synonym, *name.split()))
        is_specific = origin in ("seeds", "cluster") and not (is_general and aspect_id)
        yield TermRow(
            term=name, aspect=catalogue.scored_as(aspect_id), origin=origin, synonym_of=synonym, specific=is_specific
        )
