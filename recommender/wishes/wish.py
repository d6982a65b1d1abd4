"""What a traveller wants, and how much."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from recommender.directory.aspects import AspectInfo, all_aspects, aspect_named
from recommender.directory.needs import NOT_READ, NeedInfo, all_needs, need_called, need_named
from recommender.domain import verdicts
from recommender.domain.errors import UnknownSubjectError, UserError
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import AspectScore, Score, shown_score
from recommender.domain.text import shown_term, term_of
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.vocabulary import Term, related_terms, vocabulary

IMPORTANCE = {"nice": 1.0, "important": 2.0, "must": 3.0}
MAX_WEIGHT = 100
MAX_WISHES = 40
THING_PREFIX = "term:"

Importance = Literal["nice", "important", "must"]


@dataclass(frozen=True)
class Wish:
    id: str  # an aspect's or a need's id, or THING_PREFIX and a term
    label: str
    better: str  # completes "... than 92% of Paris hotels"
    weight: float = 1.0
    must: bool = False
    terms: tuple[str, ...] = ()  # for a specific thing, the ways in which guests name it
    aspect: str | None = None
    need: NeedInfo | None = None

    @classmethod
    def of(cls, aspect: AspectInfo, weight: float = 1.0, must: bool = False) -> "Wish":
        return cls(aspect.id, aspect.label, aspect.better, weight, must, aspect=aspect.id)

    @classmethod
    def of_need(cls, need: NeedInfo, id: str, aspect: str | None = None) -> "Wish":
        return cls(id, need.label, "better", aspect=aspect, need=need)

    @property
    def subject(self) -> str:
        """Its id, unless that is a need's former one."""
        return self.need.id if self.need else self.id

    @property
    def importance(self) -> Importance:
        return "must" if self.must else "important" if self.weight > IMPORTANCE["nice"] else "nice"

    def describe(self, score: Score) -> AspectScore:
        told = verdicts.overall_standing(score) if self.id == OVERALL else verdicts.standing(score)
        return shown_score(score._replace(standing=told), id=self.id, label=self.label, better=self.better)


OVERALL_WISH = Wish(OVERALL, "Overall", "better")


@remembered
def wish_named(data: Snapshot, name: str) -> Wish:
    """Where an aspect and a need share an id, the operator's aspect wins, but the need wins over a discovered one."""
    if name.startswith(THING_PREFIX):
        return _thing_named(data, term_of(name.removeprefix(THING_PREFIX)))
    if aspect := aspect_named(data, name):
        need = all_needs(data).get(aspect.id) if aspect.discovered else None
        return Wish.of_need(need, need.id, aspect.id) if need else Wish.of(aspect)
    if need := need_named(data, name):
        # A program that asks by a former id looks for it in the answer.
        return Wish.of_need(need, name if name in need.former_ids else need.id)
    aspects, needs = (", ".join(sorted(known(data))) for known in (all_aspects, all_needs))
    advice = f"The needs are {needs}." if needs else NOT_READ
    raise UnknownSubjectError(
        f"There is no aspect '{name[:50]}', and no such need. The aspects are {aspects}. {advice}", name
    )


def _thing_named(data: Snapshot, term: str) -> Wish:
    if need := need_called(data, term):
        return wish_named(data, need.id)
    if term not in vocabulary(data):
        raise UnknownSubjectError(
            f"There is no thing '{term[:50]}' that hotels are ranked on. Search the reviews for it instead.", term
        )
    return term_wish(data, vocabulary(data)[term])


def term_wish(data: Snapshot, term: Term) -> Wish:
    """A specific thing is ranked on by itself, unless no guest has named it. Any other term stands for its aspect."""
    ways = related_terms(data, term.term) if term.specific else ()
    if term.aspect and not any(vocabulary(data)[way].mentions for way in ways):
        return wish_named(data, term.aspect)
    shown = shown_term(term.term)
    label = shown[0].upper() + shown[1:]
    return Wish(THING_PREFIX + term.term, label, f"better for {shown}", terms=ways, aspect=term.aspect)


def parse_wants(data: Snapshot, wants: Iterable[str], musts: Iterable[str] = ()) -> dict[str, Wish]:
    """Each want is ID or ID:WEIGHT, where the weight is a number or nice, important or must."""
    wishes = {}
    for want in wants:
        kind = THING_PREFIX if want.startswith(THING_PREFIX) else ""
        name, _, weight = want.removeprefix(kind).partition(":")
        wish, weight = wish_named(data, kind + name.strip()), weight.strip().lower()
        wishes[wish.id] = replace(wish, weight=_weight(weight, wish.id), must=weight == "must")
    for wish in (wish_named(data, name) for name in musts):
        wanted = wishes.get(wish.id)
        wishes[wish.id] = replace(wish, weight=wanted.weight if wanted else IMPORTANCE["must"], must=True)
    return wishes


def _weight(text: str, wish_id: str) -> float:
    try:
        weight = IMPORTANCE.get(text) or float(text or 1)
    except ValueError:
        weight = 0
    if not 0.001 <= weight <= MAX_WEIGHT:
        raise UserError(
            f"The weight of {wish_id} must be a number above 0 and up to {MAX_WEIGHT}, or nice, important or must."
        )
    return weight
