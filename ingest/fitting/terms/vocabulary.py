"""The vocabulary that lets the site read a wish without loading a model."""

from collections.abc import Iterator
from typing import NamedTuple

from ingest.reading.models import Models
from recommender.domain.catalogue import WORD_LISTS
from recommender.domain.text import term_of


class TermRow(NamedTuple):
    term: str
    aspect: str | None
    origin: str
    synonym_of: str
    specific: bool
    mentions: int = 0


def vocabulary_rows(models: Models) -> Iterator[TermRow]:
    catalogue = models.catalogue
    meanings = {name: (term.aspect, "cluster") for name, term in models.terms.items() if name not in catalogue.ignored}
    for aspect in catalogue.aspects.values():
        for origin in WORD_LISTS:
            meanings |= dict.fromkeys(getattr(aspect, origin), (aspect.id, origin))
    general = {seed for aspect in catalogue.aspects.values() if not aspect.varied for seed in aspect.seeds}
    names = {term_of(name) for aspect in catalogue.aspects.values() for name in (aspect.id, aspect.label)}

    for name, (aspect_id, origin) in meanings.items():
        synonym = models.terms[name].synonym_of if name in models.terms else name
        # "Wi-Fi speed" is just Wi-Fi, but a sofa bed is not just a bed.
        is_general = not names.isdisjoint((name, synonym)) or not general.isdisjoint((name, synonym, *name.split()))
        is_specific = origin in ("seeds", "cluster") and not (is_general and aspect_id)
        yield TermRow(
            term=name, aspect=catalogue.scored_as(aspect_id), origin=origin, synonym_of=synonym, specific=is_specific
        )
