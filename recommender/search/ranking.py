"""The one ranking function behind the command line, the API and the page."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import sub
from typing import Any

from recommender.directory.scores import Score, wish_scores
from recommender.domain.errors import UserError
from recommender.domain.geometry import Point
from recommender.search.area import Area, find_area
from recommender.search.explanation import explain
from recommender.search.matching import Ranked, distance_cost, meets, qualities, shares
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import MAX_WISHES, OVERALL_WISH, Wish, parse_wants
from recommender.wishes.wish_words import read_wishes

MAX_LIMIT = 500
MAX_RADIUS_KM = 500
SORTS = ("match", "nearest")


@dataclass(frozen=True)
class Search:
    city: str | None = None
    near: Point | None = None
    want: Sequence[str] = ()
    must: Sequence[str] = ()
    words: str = ""
    party: str | None = None
    purpose: str | None = None
    radius: float | None = None
    sort: str = "match"
    limit: int = 10
    offset: int = 0

    @property
    def travellers(self) -> list[str]:
        return [traveller for traveller in (self.party, self.purpose) if traveller]


def recommend(data: Snapshot, search: Search) -> dict[str, Any]:
    if search.radius is not None and not 0 < search.radius <= MAX_RADIUS_KM:
        raise UserError(f"The radius must be above 0 and up to {MAX_RADIUS_KM} km.")
    reading = read_wishes(data, search.words)
    wishes = list((reading.wishes | parse_wants(data, search.want, search.must)).values())
    if len(wishes) > MAX_WISHES:
        raise UserError(f"A search can hold up to {MAX_WISHES} wishes.")
    area = find_area(data, search.city, search.near, search.radius)
    ranked_on = wishes or [OVERALL_WISH]

    # Column by column, since only one page of the hotels is ever shown.
    columns = [_scores(data, area, wish, search) for wish in ranked_on]
    costs = [distance_cost(km) if km and area.kind == "near" else 0 for _, km in area.hotels]
    matches = list(map(sub, qualities(columns, shares(ranked_on)), costs))
    failures = _failures(area, ranked_on, columns, search.radius)
    ranked = sorted(set(range(len(matches))).difference(*failures.values()))
    ranked.sort(key=matches.__getitem__, reverse=True)
    if search.sort == "nearest" and area.kind != "far":
        ranked.sort(key=lambda i: math.inf if (km := area.hotels[i][1]) is None else km)
    page = [
        Ranked(*area.hotels[i], max(matches[i], 0), costs[i], [column[i] for column in columns])
        for i in ranked[search.offset : search.offset + search.limit]
    ]
    return {
        "results": explain(data, page, wishes, search.travellers, area),
        "total": len(ranked),
        "offset": search.offset,
        "area": area.as_json(),
        "wishes": [wish.as_json() for wish in wishes],
        "reading": reading.as_json() if search.words.strip() else None,
        "loosen": [] if ranked else _what_to_loosen(failures, wishes),
        "refresh": data.run_id,
    }


def _scores(data: Snapshot, area: Area, wish: Wish, search: Search) -> list[Score]:
    """In the order of the area's hotels."""
    tables = {city.id: wish_scores(data, city, wish, search.travellers) for city in area.cities}
    return [tables[hotel.city.id][hotel.id] for hotel, _ in area.hotels]


def _failures(area: Area, wishes: list[Wish], columns: list[list[Score]], radius: float | None) -> dict[str, set[int]]:
    """For each condition, "radius" or a wish's id, the numbers of the hotels that do not meet it."""
    failures = {"radius": {i for i, (_, km) in enumerate(area.hotels) if km is None or km > radius}} if radius else {}
    for wish, column in zip(wishes, columns, strict=True):
        if wish.must:
            failures[wish.id] = {i for i, score in enumerate(column) if not meets(wish, score)}
    return failures


def _what_to_loosen(failures: dict[str, set[int]], wishes: list[Wish]) -> list[dict[str, Any]]:
    """Each condition with the hotels that dropping it alone would bring back, or else the one that fails most."""
    advice = {"radius": "Widen the radius"} | {w.id: f"Make {w.label} important, not a must" for w in wishes if w.must}
    failed_conditions = Counter(chain.from_iterable(failures.values()))
    freed = {name: sum(failed_conditions[i] == 1 for i in failing) for name, failing in failures.items()}
    ordered = sorted(failures, key=lambda name: (-freed[name], -len(failures[name])))
    chosen = [name for name in ordered if freed[name]] or ordered[:1]
    return [{"condition": name, "advice": advice[name], "hotels": freed[name]} for name in chosen]
