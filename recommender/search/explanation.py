"""Why each hotel is where it is: its figures on each wish, quotes, and what to watch out for."""

from collections.abc import Sequence
from typing import Any

from recommender.directory.hotels import Hotel, all_aspects
from recommender.directory.quotes import QuoteBook
from recommender.directory.scores import THIN_MENTIONS, Score, hotel_scores, shifts, warnings_in
from recommender.domain.reviews import OVERALL
from recommender.search.area import Area
from recommender.search.matching import Ranked, contributions, shares
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

WARNINGS_SHOWN = 2
STRENGTHS_SHOWN = 2
FEW_REVIEWS = 15


def explain(
    data: Snapshot, page: Sequence[Ranked], wishes: Sequence[Wish], travellers: Sequence[str], area: Area
) -> list[dict[str, Any]]:
    if not page:
        return []
    aspects, ids = all_aspects(data), [ranked.hotel.id for ranked in page]
    # With wishes, only the warnings are needed, and those are few enough to remember.
    stored = {h.id: warnings_in(data, h.city).get(h.id, {}) for h, *_ in page} if wishes else hotel_scores(data, ids)
    asked = {wish.aspect for wish in wishes if not wish.terms}
    warnings = {i: weaknesses({a: s for a, s in stored[i].items() if a in aspects and a not in asked}) for i in ids}
    # With no wishes, a hotel is introduced by what it does best.
    best = {i: [] if wishes else strengths(stored[i], list(aspects))[:STRENGTHS_SHOWN] for i in ids}
    extra = {aspect for i in ids for aspect in warnings[i] + best[i]}
    book = QuoteBook(data, ids, [*wishes, *(Wish.of(aspects[aspect]) for aspect in extra)])
    wishes = wishes or [OVERALL_WISH]
    weights = shares(wishes)

    results = []
    for hotel, km, match, cost, scores in page:
        entries = {}
        for wish, score, points in zip(wishes, scores, contributions(scores, weights), strict=True):
            entry = describe(wish, score) | {
                "weight": wish.weight,
                "contribution": round(points, 3),
                "quotes": book.both(hotel.id, wish.id),
            }
            if travellers and wish.aspect and not wish.terms:
                entry["like_you"] = _like_you(data, hotel, wish.id, travellers)
            entries[wish.id] = entry
        results.append(
            hotel.as_json()
            | {"match": round(match, 3), "distance_cost": round(cost, 3), "aspects": entries}
            | {
                "distance_km": None,
                "centre_km": None,
                "centre_km" if area.kind == "city" else "distance_km": km and round(km, 2),
            }
            | {
                "strengths": [
                    describe(Wish.of(aspects[a]), stored[hotel.id][a]) | {"quotes": book.both(hotel.id, a)}
                    for a in best[hotel.id]
                ],
                "watch_out": [
                    describe(Wish.of(aspects[a]), stored[hotel.id][a]) | {"quote": book.take(hotel.id, a, -1)}
                    for a in warnings[hotel.id]
                ],
                "guests_like_you": _guests_like_you(data, hotel, travellers) if travellers else None,
            }
        )
    return results


def describe(wish: Wish, score: Score) -> dict[str, Any]:
    return {"id": wish.id, "label": wish.label, "better": wish.better} | score.as_json()


def strengths(scores: dict[str, Score], aspect_ids: Sequence[str]) -> list[str]:
    """Best first, among the aspects that enough guests praised."""
    praised = [a for a in aspect_ids if scores[a].praise > 2 * scores[a].complaints and not scores[a].lacking]
    return sorted(
        praised, key=lambda a: (scores[a].praise < THIN_MENTIONS, -(scores[a].standing or scores[a].score / 10))
    )


def weaknesses(scores: dict[str, Score]) -> list[str]:
    flagged = [aspect for aspect, score in scores.items() if score.watch_out]
    return sorted(flagged, key=lambda aspect: scores[aspect].praise - scores[aspect].complaints)[:WARNINGS_SHOWN]


def _like_you(data: Snapshot, hotel: Hotel, aspect: str, travellers: Sequence[str]) -> dict[str, Any]:
    """Of a party and a purpose, the one with less to say."""
    found = (shifts(data, hotel.city, aspect, traveller).get(hotel.id) for traveller in travellers)
    praise, neutral, complaints = min((shift[1:] if shift else (0, 0, 0) for shift in found), key=sum)
    return {"praise": praise, "complaints": complaints, "few": praise + neutral + complaints < THIN_MENTIONS}


def _guests_like_you(data: Snapshot, hotel: Hotel, travellers: Sequence[str]) -> dict[str, Any]:
    found = {traveller: shifts(data, hotel.city, OVERALL, traveller).get(hotel.id) for traveller in travellers}
    count, traveller = min((shift.neutral if shift else 0, traveller) for traveller, shift in found.items())
    return {"traveller": traveller, "reviews": count, "few": count < FEW_REVIEWS}
