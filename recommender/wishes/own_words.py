"""The words that an operator's catalogue gives to an aspect or a need. They win over the reader."""

from recommender.domain.errors import UserError
from recommender.domain.text import term_of
from recommender.storage.settings import CATALOGUE_SETTING, read_setting
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.marks import WISH_TAGS
from recommender.wishes.vocabulary import vocabulary
from recommender.wishes.wish import Wish, term_wish, wish_named


@remembered
def own_words(data: Snapshot) -> dict[str, Wish]:
    """By term."""
    if not (catalogue := read_setting(data.connection, CATALOGUE_SETTING)):
        return {}
    from recommender.domain.catalogue_format import parse_changes  # pydantic is slow to load

    changes, known = parse_changes(catalogue), vocabulary(data)
    meant: dict[str, Wish | None] = {}
    for wish_id, section in (changes.sections | changes.needs).items():
        names = [section.label, None if wish_id in WISH_TAGS else wish_id]
        meant |= dict.fromkeys(map(term_of, filter(None, names)), wish_with_id(data, wish_id))
    for aspect in changes.sections.values():
        meant |= {term: term_wish(data, known[term]) for term in (*aspect.seeds, *aspect.cues) if term in known}
    for need_id, need in changes.needs.items():
        meant |= dict.fromkeys(need.words, wish_with_id(data, need_id))
    return {term: wish for term, wish in meant.items() if wish}


def wish_with_id(data: Snapshot, wish_id: str) -> Wish | None:
    """None if the catalogue hides it."""
    try:
        return wish_named(data, wish_id)
    except UserError:
        return None
