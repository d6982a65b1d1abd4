"""The filters on a hotel's reviews, as a traveller reads them."""

from collections.abc import Iterator
from dataclasses import dataclass

from recommender.directory.aspects import find_aspect
from recommender.directory.needs import find_need
from recommender.domain.alerts import ALERT_KINDS
from recommender.domain.reviews import TRAVELLERS
from recommender.domain.text import shown_term
from recommender.hotel.details import find_detail
from recommender.hotel.review_filter import ReviewFilter
from recommender.hotel.terms import NamedTerms
from recommender.storage.snapshot import Snapshot

_OPINIONS = {"positive": "with praise", "neutral": "neutral or mixed", "negative": "with complaints"}
_SIDES = {"has": "by guests who had", "lacks": "by guests who did not have", None: "on"}


@dataclass(frozen=True)
class Choice:
    phrase: str  # completes "12 reviews"
    parameters: tuple[str, ...]  # to empty, to be rid of it


def choices(data: Snapshot, wanted: ReviewFilter) -> Iterator[Choice]:
    if wanted.need:
        yield Choice(f"{_SIDES[wanted.side]} “{find_need(data, wanted.need).label}”", ("need", "side"))
    if wanted.alert:
        yield Choice(f"behind the alert “{ALERT_KINDS[wanted.alert].label}”", ("alert",))
    if wanted.detail:
        yield Choice(f"on {find_detail(wanted.detail).phrase}", ("detail",))
    if wanted.aspect:
        yield Choice(f"about {find_aspect(data, wanted.aspect).label}", ("aspect",))
    if wanted.term:
        yield Choice(f"on “{shown_term(wanted.term)}”", ("term",))
    if wanted.thing:
        yield Choice(f"on “{shown_term(wanted.thing)}”", ("thing",))
    if wanted.polarity:
        yield Choice(_OPINIONS[wanted.polarity], ("polarity",))
    if wanted.traveller:
        yield Choice(f"by {TRAVELLERS[wanted.traveller].lower()}", ("traveller",))
    if wanted.words:
        yield Choice(f"with “{wanted.words}”", ("q",))


def term_options(terms: NamedTerms, chosen: str | None) -> list[tuple[str, str]]:
    """The chosen term is among them, or the form would drop it at the next change."""
    labels = {named.term: named.label for named in (*terms.praised, *terms.complained_of)}
    if chosen:
        labels.setdefault(chosen, shown_term(chosen))
    return sorted(labels.items())
