"""A few hotels side by side."""

from collections.abc import Sequence
from typing import Any

from recommender.directory.hotels import all_aspects, find_hotel
from recommender.directory.scores import clearly_better, hotel_scores
from recommender.domain.errors import UserError
from recommender.search.explanation import describe
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

MAX_HOTELS = 4


def compare(data: Snapshot, hotel_ids: Sequence[int]) -> dict[str, Any]:
    """A hotel leads a row if it clearly beats another and none clearly beats it. It trails if the leaders do."""
    hotel_ids = list(dict.fromkeys(hotel_ids))
    if not 2 <= len(hotel_ids) <= MAX_HOTELS:
        raise UserError(f"Choose two to {MAX_HOTELS} different hotels to compare.")
    hotels = [find_hotel(data, hotel_id) for hotel_id in hotel_ids]
    stored, rows = hotel_scores(data, hotel_ids), []
    for wish in [OVERALL_WISH, *map(Wish.of, all_aspects(data).values())]:
        scores = [stored[hotel_id][wish.id] for hotel_id in hotel_ids]
        cells = []
        for score in scores:
            wins = not score.lacking and any(clearly_better(score, other) for other in scores)
            loses = any(clearly_better(other, score) and not other.lacking for other in scores)
            verdict = "ahead" if wins and not loses else "behind" if loses and not wins else None
            cells.append(describe(wish, score) | {"verdict": verdict})
        rows.append({"id": wish.id, "label": wish.label, "differs": any(c["verdict"] for c in cells), "cells": cells})
    return {"hotels": [hotel.as_json() for hotel in hotels], "rows": rows}
