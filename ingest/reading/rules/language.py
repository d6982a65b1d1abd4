"""The models read English only, so other languages must yield no opinions."""

from collections.abc import Sequence, Set

from ingest.languages import language_identifier
from ingest.reading.rules.split import Clause
from recommender.domain.text import WORD, base_form

FAMILIAR_SHARE = 0.75
CERTAINTY = 0.98
AROUND_NAMES = 2  # this many familiar words in lower case are English, whatever foreign places they name


def is_foreign(text: str, clauses: Sequence[Clause], english: Set[str]) -> bool:
    """Ask the language identifier only about unfamiliar wording: it is slow, and guesses wildly on short texts."""
    words = [word for clause in clauses for word in clause.words]
    if sum(map(english.__contains__, words)) >= FAMILIAR_SHARE * len(words):
        return False
    unfamiliar = [word for word in words if word not in english and not word[:1].isdigit()]
    if len(unfamiliar) < 2 and all(word.isascii() for word in unfamiliar):
        return False
    written = WORD.findall(text)
    names = {base_form(word) for word in written[1:] if word.istitle()}
    if names.issuperset(unfamiliar) and sum(map(str.islower, written)) >= AROUND_NAMES:
        return False
    ranking = dict(language_identifier().rank(text[:500].lower()))
    return bool(ranking["en"] < 1 - CERTAINTY)
