"""A few hotels side by side, the traveller's wishes first."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel
from recommender.directory.scores import hotel_scores
from recommender.hotel.comparison_rows import Row, row_of
from recommender.hotel.decision import Column, Decision, decide
from recommender.search.chosen import Chosen, Judged
from recommender.search.distances import ROUGH_KM
from recommender.search.settling import Settled
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

MAX_HOTELS = 4


@dataclass(frozen=True)
class Comparison:
    hotels: list[Judged]
    wished: list[Row]  # with the figures of the results page
    overall: Row
    others: list[Row]  # those that differ first
    decision: Decision | None  # it takes two hotels


def compare(data: Snapshot, hotels: Sequence[Hotel], settled: Settled, is_rough: bool = False) -> Comparison:
    """`is_rough` is said of the position that the search is around."""
    judged = Chosen(data, settled, hotels).judged([hotel.id for hotel in hotels])
    stored = hotel_scores(data, [hotel.id for hotel in hotels])

    def unasked(wish: Wish) -> Row:
        return row_of([wish.describe(stored[hotel.id][wish.id]) for hotel in hotels])

    wished = [
        row_of([one.result.aspects[wish.id] for one in judged], [one.result.needs.get(wish.id) for one in judged])
        for wish in settled.wishes
    ]
    overall, shown = unasked(OVERALL_WISH), {row.id for row in wished}
    others = [unasked(Wish.of(aspect)) for aspect in all_aspects(data).values() if aspect.id not in shown]
    km_doubt = ROUGH_KM if is_rough else 0
    columns = [
        Column(one, [row.cells[number] for row in wished or [overall]], overall.cells[number], km_doubt)
        for number, one in enumerate(judged)
    ]
    return Comparison(
        hotels=judged,
        wished=wished,
        overall=overall,
        others=sorted(others, key=lambda row: (row.outcome != "differs", row.outcome == "unknown")),
        decision=decide(columns) if len(hotels) > 1 else None,
    )
