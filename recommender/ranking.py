"""The one ranking function behind the command line, the API and the page."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from recommender.area import Area, find_area
from recommender.errors import UserError
from recommender.evidence import explain
from recommender.geo import Point
from recommender.matching import Ranked, distance_cost, meets, quality
from recommender.scores import wish_scores
from recommender.storage.snapshot import Snapshot
from recommender.wish_words import read_wishes
from recommender.wishes import MAX_WISHES, OVERALL_WISH, Wish, parse_wants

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


class _Candidate(NamedTuple):
    ranked: Ranked
    failed: list[str]  # the conditions that it does not meet: "radius", or a wish's id


def recommend(data: Snapshot, search: Search) -> dict[str, Any]:
    if search.radius is not None and not 0 < search.radius <= MAX_RADIUS_KM:
        raise UserError(f"The radius must be above 0 and up to {MAX_RADIUS_KM} km.")
    reading = read_wishes(data, search.words)
    wishes = list((reading.wishes | parse_wants(data, search.want, search.must)).values())
    if len(wishes) > MAX_WISHES:
        raise UserError(f"A search can hold up to {MAX_WISHES} wishes.")
    area = find_area(data, search.city, search.near, search.radius)
    candidates = _candidates(data, area, wishes or [OVERALL_WISH], search)

    ranked = [candidate.ranked for candidate in candidates if not candidate.failed]
    ranked.sort(key=lambda hotel: (-hotel.match, hotel.hotel.id))
    if search.sort == "nearest" and area.kind != "far":
        ranked.sort(key=lambda hotel: math.inf if hotel.km is None else hotel.km)
    page = ranked[search.offset : search.offset + search.limit]
    return {
        "results": explain(data, page, wishes, search.travellers, area),
        "total": len(ranked),
        "offset": search.offset,
        "area": area.as_json(),
        "wishes": [wish.as_json() for wish in wishes],
        "reading": reading.as_json() if search.words.strip() else None,
        "loosen": [] if ranked else _what_to_loosen(candidates, wishes),
        "refresh": data.run_id,
    }


def _candidates(data: Snapshot, area: Area, wishes: list[Wish], search: Search) -> list[_Candidate]:
    cities = {hotel.city.id: hotel.city for hotel, _ in area.hotels}
    tables = {i: [wish_scores(data, city, wish, search.travellers) for wish in wishes] for i, city in cities.items()}
    weights = [wish.weight / sum(wish.weight for wish in wishes) for wish in wishes]
    musts = [(number, wish) for number, wish in enumerate(wishes) if wish.must]
    candidates = []
    for hotel, km in area.hotels:
        scores = [table[hotel.id] for table in tables[hotel.city.id]]
        cost = distance_cost(km) if area.kind == "near" and km else 0
        failed = [wish.id for number, wish in musts if not meets(wish, scores[number])]
        if search.radius and (km is None or km > search.radius):
            failed.append("radius")
        candidates.append(_Candidate(Ranked(hotel, km, max(quality(scores, weights) - cost, 0), cost, scores), failed))
    return candidates


def _what_to_loosen(candidates: list[_Candidate], wishes: list[Wish]) -> list[dict[str, Any]]:
    """Each condition with the hotels that dropping it alone would bring back, or else the one that fails most."""
    advice = {"radius": "Widen the radius"} | {w.id: f"Make {w.label} important, not a must" for w in wishes if w.must}
    failing = {name: sum(name in candidate.failed for candidate in candidates) for name in advice}
    freed = {name: sum(candidate.failed == [name] for candidate in candidates) for name in advice}
    ordered = sorted(advice, key=lambda name: (-freed[name], -failing[name]))
    chosen = [name for name in ordered if freed[name]] or ordered[:1]
    return [{"condition": name, "advice": advice[name], "hotels": freed[name]} for name in chosen]
