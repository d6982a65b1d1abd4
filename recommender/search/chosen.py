"""Hotels that the traveller chose, with the figures that a search's results would give them, listed there or not."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from recommender.directory.hotels import Hotel
from recommender.search.answers import Result
from recommender.search.area import Candidate
from recommender.search.conditions import MAX_PRICE, RADIUS, STARS, Condition
from recommender.search.explanation import explain
from recommender.search.settling import Settled
from recommender.search.weighing import weigh
from recommender.storage.snapshot import Snapshot

_FAILS = {RADIUS: "is outside your radius", MAX_PRICE: "is over your budget", STARS: "has fewer stars than you ask for"}
_UNKNOWN = {
    RADIUS: "is not known to be within your radius",
    MAX_PRICE: "has no price to set against your budget",
    STARS: "has no known star class",
}


@dataclass(frozen=True)
class Judged:
    result: Result
    unmet: list[str]  # the search's conditions that it fails, each to follow "it"


class Chosen:
    """Weighing a whole city is quick. Only `judged` fetches quotes."""

    def __init__(self, data: Snapshot, settled: Settled, hotels: Sequence[Hotel]) -> None:
        self._data, self._settled = data, settled
        self._numbers = {hotel.id: number for number, hotel in enumerate(hotels)}
        cities = list({hotel.city.id: hotel.city for hotel in hotels}.values())
        area = replace(settled.area, cities=cities, candidates=list(map(self._candidate, hotels)))
        self._weighed = weigh(data, settled, area)

    def match(self, hotel_id: int) -> float:
        return max(self._weighed.matches[self._numbers[hotel_id]], 0)

    def unmet(self, hotel_id: int) -> list[str]:
        number = self._numbers[hotel_id]
        failed = (condition for condition in self._weighed.conditions if number in condition.failing)
        return [self._failure(condition, is_unknown=number in condition.unknown) for condition in failed]

    def judged(self, hotel_ids: Sequence[int]) -> list[Judged]:
        settled, ranked = self._settled, [self._weighed.ranked(self._numbers[hotel_id]) for hotel_id in hotel_ids]
        results = explain(self._data, ranked, settled.wishes, settled.search, settled.area.kind)
        return [Judged(result, self.unmet(result.id)) for result in results]

    def _candidate(self, hotel: Hotel) -> Candidate:
        origin = self._settled.search.near or hotel.city.centre
        return Candidate(hotel, origin.km_to(hotel.position) if origin and hotel.position else None)

    def _failure(self, condition: Condition, is_unknown: bool) -> str:
        wish = next((wish for wish in self._settled.wishes if wish.id == condition.name), None)
        if wish is None:
            return (_UNKNOWN if is_unknown else _FAILS)[condition.name]
        if wish.need:
            return f"{'is not known to have' if is_unknown else 'lacks'} “{wish.label}”"
        return f"is not praised enough for your must, “{wish.label}”"
