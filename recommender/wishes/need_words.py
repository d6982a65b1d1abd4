"""The words by which a traveller asks for a need."""

from recommender.directory.needs import all_needs
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.vocabulary import Term, vocabulary


@remembered
def need_of_word(data: Snapshot) -> dict[str, str]:
    return {word: need.id for need in all_needs(data).values() for word in need.words}


@remembered
def vocabulary_with_needs(data: Snapshot) -> dict[str, Term]:
    """A need's word counts even where no guest has used it."""
    return vocabulary(data) | {
        word: Term(word, aspect=None, origin="seeds", synonym_of=word, specific=True, mentions=0)
        for word in need_of_word(data)
    }
