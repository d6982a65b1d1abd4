"""What a traveller wants, and how much."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from recommender.directory.aspects import AspectInfo, find_aspect
from recommender.domain import verdicts
from recommender.domain.errors import UserError
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import AspectScore, Score, shown_score
from recommender.storage.snapshot import Snapshot

IMPORTANCE = {"nice": 1.0, "important": 2.0, "must": 3.0}
MAX_WEIGHT = 100
MAX_WISHES = 40

Importance = Literal["nice", "important", "must"]


@dataclass(frozen=True)
class Wish:
    id: str  # an aspect's id, or "term:" and a term
    label: str
    better: str  # completes "... than 92% of Paris hotels"
    weight: float = 1.0
    must: bool = False
    terms: tuple[str, ...] = ()  # for a specific thing, the ways in which guests name it
    aspect: str | None = None

    @classmethod
    def of(cls, aspect: AspectInfo, weight: float = 1.0, must: bool = False) -> "Wish":
        return cls(aspect.id, aspect.label, aspect.better, weight, must, aspect=aspect.id)

    @property
    def importance(self) -> Importance:
        return "must" if self.must else "important" if self.weight > IMPORTANCE["nice"] else "nice"

    def describe(self, score: Score) -> AspectScore:
        told = verdicts.overall_standing(score) if self.id == OVERALL else verdicts.standing(score)
        return shown_score(score._replace(standing=told), id=self.id, label=self.label, better=self.better)


OVERALL_WISH = Wish(OVERALL, "Overall", "better")


def parse_wants(data: Snapshot, wants: Iterable[str], musts: Iterable[str] = ()) -> dict[str, Wish]:
    """Each want is ASPECT or ASPECT:WEIGHT, where the weight is a number or nice, important or must."""
    wishes = {}
    for want in wants:
        name, _, weight = want.partition(":")
        aspect, weight = find_aspect(data, name.strip()), weight.strip().lower()
        wishes[aspect.id] = Wish.of(aspect, _weight(weight, aspect.id), weight == "must")
    for aspect in (find_aspect(data, name) for name in musts):
        wanted = wishes.get(aspect.id)
        wishes[aspect.id] = Wish.of(aspect, wanted.weight if wanted else IMPORTANCE["must"], must=True)
    return wishes


def _weight(text: str, aspect_id: str) -> float:
    try:
        weight = IMPORTANCE.get(text) or float(text or 1)
    except ValueError:
        weight = 0
    if not 0.001 <= weight <= MAX_WEIGHT:
        raise UserError(
            f"The weight of {aspect_id} must be a number above 0 and up to {MAX_WEIGHT}, or nice, important or must."
        )
    return weight
