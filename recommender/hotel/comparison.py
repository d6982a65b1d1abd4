"""A few hotels side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import HotelFacts, find_hotel
from recommender.directory.scores import hotel_scores
from recommender.domain.errors import UserError
from recommender.domain.scores import AspectScore, Score
from recommender.domain.verdicts import Verdict, is_ahead, is_ahead_overall, verdict_among
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

MAX_HOTELS = 4


@dataclass(frozen=True)
class Cell(AspectScore):
    verdict: Verdict | None


@dataclass(frozen=True)
class Row:
    id: str
    label: str
    differs: bool
    cells: list[Cell]  # in the order of the hotels


@dataclass(frozen=True)
class Comparison:
    hotels: list[HotelFacts]
    rows: list[Row]


def compare(data: Snapshot, hotel_ids: Sequence[int]) -> Comparison:
    hotel_ids = list(dict.fromkeys(hotel_ids))
    if not 2 <= len(hotel_ids) <= MAX_HOTELS:
        raise UserError(f"Choose two to {MAX_HOTELS} different hotels to compare.")
    hotels = [find_hotel(data, hotel_id).facts() for hotel_id in hotel_ids]
    stored, wishes = hotel_scores(data, hotel_ids), [OVERALL_WISH, *map(Wish.of, all_aspects(data).values())]
    return Comparison(hotels, [_row(wish, [stored[hotel_id][wish.id] for hotel_id in hotel_ids]) for wish in wishes])


def _row(wish: Wish, scores: Sequence[Score]) -> Row:
    beats = is_ahead_overall if wish == OVERALL_WISH else is_ahead
    cells = [Cell(**vars(wish.describe(score)), verdict=verdict_among(score, scores, beats)) for score in scores]
    return Row(wish.id, wish.label, differs=any(cell.verdict for cell in cells), cells=cells)
