"""The needs that a listed facility names, in any language.

The wish reader is best at which need a few words name, and the review reader at whether they deny it.
"""

from collections.abc import Collection, Iterable, Mapping

from ingest.columnar import rows_of
from ingest.reading.models import Models
from ingest.reading.one_review import read_carefully
from recommender.domain.needs import Listed
from recommender.domain.text import term_of
from recommender.language.tagger import Tagger
from recommender.wishes.marking import mark_request
from recommender.wishes.marks import OTHER, SURE, WISH_TAGS, MarkedRequest, Strength
from recommender.wishes.weights import WISHES

LONGEST_FACILITY = 120  # characters; more is prose
_OF_SOMETHING_ELSE = ("view", OTHER)  # "Pool view" and "Smoke alarm"
_NAMED_BY_ITS_OPPOSITE = "smoke-free"  # the wish reader marks "Smoking allowed" too

ListedNeeds = Mapping[str, Listed]


def needs_in_facilities(facilities: Collection[str], models: Models) -> dict[str, ListedNeeds]:
    shown = {need.id: need for need in models.catalogue.needs.values() if not need.hidden}
    called = {term_of(word): need.id for need in shown.values() for word in (need.label, *need.words)}
    tagger, meanings = Tagger(WISHES), dict[str, ListedNeeds]()
    for facility in facilities:
        if need_id := called.get(term_of(facility)):
            meanings[facility] = {need_id: "has"}
        elif len(facility) > LONGEST_FACILITY:
            meanings[facility] = {}
        else:
            read = _read(mark_request(tagger, facility), models)
            meanings[facility] = {need_id: listed for need_id, listed in read.items() if need_id in shown}
    return meanings


def needs_of_list(facilities: Iterable[ListedNeeds]) -> dict[str, Listed]:
    """A need that one list both offers and denies is left open."""
    said: dict[str, set[Listed]] = {}
    for needs in facilities:
        for need_id, listed in needs.items():
            said.setdefault(need_id, set()).add(listed)
    return {need_id: sides.pop() for need_id, sides in said.items() if len(sides) == 1}


def _read(facility: MarkedRequest, models: Models) -> ListedNeeds:
    mentions = rows_of(read_carefully(facility.text, models).needs)
    sure = {mention.need: mention.has for mention in mentions if mention.confidence >= 100 * SURE}
    denies_something = not all(mention.has for mention in mentions)
    has = {need_id: has for need_id, has in sure.items() if need_id not in WISH_TAGS}  # the operator's own
    if not facility.surely(*_OF_SOMETHING_ELSE):
        is_one_word = len(facility.words) == 1  # which gets a faint mark, but can mean little else
        for mark in facility.marks if is_one_word else facility.surely(*WISH_TAGS):
            if mark.strength == Strength.REJECTED or sure.get(mark.tag) is False:
                has[mark.tag] = False
            elif not denies_something and (mark.tag in sure or mark.tag != _NAMED_BY_ITS_OPPOSITE):
                has[mark.tag] = True
    return {need_id: "has" if is_there else "lacks" for need_id, is_there in has.items()}
