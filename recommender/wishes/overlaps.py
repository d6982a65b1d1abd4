"""Where a need and an aspect are about the same thing, so that it is not wished for twice."""

from recommender.directory.needs import all_needs
from recommender.domain.text import term_of
from recommender.storage.snapshot import Snapshot
from recommender.wishes.vocabulary import vocabulary


def aspects_behind(data: Snapshot, need_id: str) -> set[str]:
    """Those under which the catalogue lists one of the need's names: `wellness` for a pool."""
    need, known = all_needs(data).get(need_id), vocabulary(data)
    terms = (known.get(term_of(word)) for word in (need.words if need else ()))
    return {term.aspect for term in terms if term and term.aspect and term.origin == "seeds"}
