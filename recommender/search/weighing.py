"""The second step of a search: each candidate's match, and the conditions that it fails.

It goes column by column, with candidates known by their number, since only one page of them is ever shown.
"""

from dataclasses import dataclass
from operator import sub
from statistics import median

from recommender.domain.scores import Score
from recommender.search.area import Area, Candidate
from recommender.search.conditions import MAX_PRICE, Condition, conditions, within
from recommender.search.matching import Ranked, distance_cost, qualities, shares
from recommender.search.need_musts import need_conditions
from recommender.search.request import Search
from recommender.search.settling import Settled
from recommender.search.wish_scores import wish_scores
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish


@dataclass(frozen=True)
class Weighing:
    candidates: list[Candidate]
    columns: list[list[Score]]  # one for each wish
    costs: list[float]
    matches: list[float]
    filters: list[Condition]
    need_musts: list[Condition]

    @property
    def conditions(self) -> list[Condition]:
        return [*self.filters, *self.need_musts]

    def ranked(self, number: int) -> Ranked:
        return Ranked(
            hotel=self.candidates[number].hotel,
            km=self.candidates[number].km,
            match=max(self.matches[number], 0),
            distance_cost=self.costs[number],
            scores=[column[number] for column in self.columns],
        )


def weigh(data: Snapshot, settled: Settled, area: Area) -> Weighing:
    """The area is the search's own, or one with other candidates."""
    search, pricing, ranked_on = settled.search, settled.pricing, settled.wishes or [OVERALL_WISH]
    columns = [_scores(data, area, wish, search) for wish in ranked_on]
    costs = _distance_costs(area, settled.area)
    filters = list(conditions(search, area.candidates, ranked_on, columns))
    if pricing.budget:
        prices = [pricing.price_of(candidate.hotel) for candidate in area.candidates]
        filters.append(within(MAX_PRICE, "Allow any price", prices, most=pricing.budget.max_price))
    return Weighing(
        candidates=area.candidates,
        columns=columns,
        costs=costs,
        matches=list(map(sub, qualities(columns, shares(ranked_on)), costs)),
        filters=filters,
        need_musts=list(need_conditions(data, area, settled.wishes)),
    )


def _scores(data: Snapshot, area: Area, wish: Wish, search: Search) -> list[Score]:
    tables = {city.id: wish_scores(data, city, wish, search.travellers) for city in area.cities}
    return [tables[candidate.hotel.city.id][candidate.hotel.id] for candidate in area.candidates]


def _distance_costs(area: Area, searched: Area) -> list[float]:
    """A hotel gains nothing from a position that is doubtful or unknown: it is at least as far as most."""
    if area.kind != "near":
        return [0] * len(area.candidates)
    usual_km = median(candidate.km or 0 for candidate in searched.candidates)
    return [
        distance_cost(max(candidate.km or 0, usual_km) if (km := candidate.sure_km) is None else km)
        for candidate in area.candidates
    ]
