"""All that guests said of one hotel."""

from collections import Counter
from statistics import median
from typing import Any

from sqlalchemy import func, select

from recommender.directory.hotels import City, Hotel, all_aspects
from recommender.directory.quotes import QuoteBook
from recommender.directory.scores import Score, aspect_scores, hotel_scores
from recommender.domain.months import first_day
from recommender.domain.reviews import OVERALL, TRAVELLERS, Party, members
from recommender.domain.text import shown_term
from recommender.hotel.alternatives import alternatives
from recommender.search.explanation import FEW_REVIEWS, describe, strengths, weaknesses
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import review_counts, reviews, tallies, term_tallies, traveller_scores
from recommender.wishes.wish import OVERALL_WISH, Wish
from recommender.wishes.wish_words import vocabulary

TERMS_SHOWN = 10
ROOM_TYPES_SHOWN = 6
QUARTERS_SHOWN = 12
_SIDES = ("praise", "neutral", "complaints")


def hotel_profile(data: Snapshot, hotel: Hotel) -> dict[str, Any]:
    wishes = [Wish.of(aspect) for aspect in all_aspects(data).values()]
    scores, book = hotel_scores(data, [hotel.id])[hotel.id], QuoteBook(data, [hotel.id], wishes)

    def entry(wish: Wish) -> dict[str, Any]:
        against = {"city_median": _city_median(data, hotel.city, wish.id), "quotes": book.both(hotel.id, wish.id)}
        return describe(wish, scores[wish.id]) | against

    ids = [wish.id for wish in wishes]
    weak_point = _weak_point({aspect: scores[aspect] for aspect in ids})
    return hotel.as_json() | {
        "first_review": hotel.first_review and hotel.first_review.isoformat(),
        "overall": entry(OVERALL_WISH),
        "aspects": {wish.id: entry(wish) for wish in wishes},
        "opinions": {side: sum(getattr(scores[aspect], side) for aspect in ids) for side in _SIDES},
        "strengths": strengths(scores, ids)[:3],
        "weak_point": weak_point,
        "terms": _terms(data, hotel),
        "quarters": _quarters(data, hotel),
        "travellers": _travellers(data, hotel),
        "room_types": _room_types(data, hotel),
        "alternatives": alternatives(data, hotel, weak_point) if weak_point else [],
        "refresh": data.run_id,
    }


@remembered
def _city_median(data: Snapshot, city: City, aspect: str) -> float:
    return round(median(score.score for score in aspect_scores(data, city, aspect).values()), 2)


def _weak_point(scores: dict[str, Score]) -> str | None:
    """A warning if there is one, else the lowest standing among the things that several guests complained of."""
    criticised = [a for a, s in scores.items() if s.complaints >= 3 and 2 * s.complaints > s.praise and not s.lacking]
    criticised = [a for a in criticised if (scores[a].standing or 0) < 0.5]
    lowest = min(criticised, key=lambda a: (scores[a].standing or 0, scores[a].score), default=None)
    return next(iter(weaknesses(scores)), lowest)


def _terms(data: Snapshot, hotel: Hotel) -> dict[str, Any]:
    known = vocabulary(data)
    said = {"praised": Counter[str](), "complained_of": Counter[str]()}
    for row in data.rows(select(term_tallies).where(term_tallies.c.hotel_id == hotel.id).order_by(term_tallies.c.term)):
        if row.term in known and known[row.term].origin in ("seeds", "cluster"):
            said["praised"][row.term], said["complained_of"][row.term] = row.praise, row.complaints
    fewest = 1 if hotel.reviews < 2 * FEW_REVIEWS else 2
    return {
        side: [
            {"term": term, "label": shown_term(term), "reviews": n}
            for term, n in counts.most_common(TERMS_SHOWN)
            if n >= fewest
        ]
        for side, counts in said.items()
    }


def _quarters(data: Snapshot, hotel: Hotel) -> list[dict[str, Any]]:
    """Each quarter's mean guest score, and the praise and complaints for every aspect."""
    quarter = (review_counts.c.month // 3).label("quarter")
    sums = map(func.sum, review_counts.c["reviews", "scored", "score_sum"])
    query = (
        select(quarter, *sums)
        .where(review_counts.c.hotel_id == hotel.id, review_counts.c.month > 0)
        .group_by("quarter")
    )
    counted = {number: rest for number, *rest in data.rows(query)}
    if not counted:
        return []
    found: dict[int, dict[str, Any]] = {}
    for number in range(max(min(counted), max(counted) - QUARTERS_SHOWN + 1), max(counted) + 1):
        count, scored, total = counted.get(number, (0, 0, 0))
        mean = round(total / scored, 2) if scored else None
        found[number] = {
            "start": first_day(3 * number).isoformat(),
            "reviews": count,
            "guest_score": mean,
            "aspects": {},
        }
    keys = (tallies.c.month // 3).label("quarter"), tallies.c.aspect
    query = select(*keys, *map(func.sum, tallies.c["praise", "complaints"])).where(tallies.c.hotel_id == hotel.id)
    for number, aspect, praise, complaints in data.rows(query.group_by("quarter", tallies.c.aspect)):
        if number in found:
            found[number]["aspects"][aspect] = {"praise": praise, "complaints": complaints}
    return list(found.values())


def _travellers(data: Snapshot, hotel: Hotel) -> list[dict[str, Any]]:
    keys = review_counts.c["party", "purpose"]
    sums = map(func.sum, review_counts.c["reviews", "scored", "score_sum"])
    groups = data.rows(select(*keys, *sums).where(review_counts.c.hotel_id == hotel.id).group_by(*keys))
    said = data.rows(select(traveller_scores).where(traveller_scores.c.hotel_id == hotel.id))
    has_ageless_families = any(group.party == Party.FAMILY for group in groups)
    found = []
    for traveller, label in TRAVELLERS.items():
        field, values = members(traveller)
        count, scored, total = (sum(g[i] for g in groups if getattr(g, field) in values) for i in (2, 3, 4))
        theirs = [row for row in said if row.traveller == traveller and row.aspect != OVERALL]
        if count and (traveller != Party.FAMILY or has_ageless_families):
            found.append(
                {"id": traveller, "label": label, "reviews": count}
                | {"guest_score": round(total / scored, 2) if scored else None}
                | {"most_praised": _most(theirs, "praise"), "most_complained_of": _most(theirs, "complaints")}
            )
    return found


def _most(rows: list[Any], side: str) -> str | None:
    best = max(rows, key=lambda row: (getattr(row, side), row.aspect), default=None)
    return best.aspect if best and getattr(best, side) else None


def _room_types(data: Snapshot, hotel: Hotel) -> list[dict[str, Any]]:
    query = (
        select(reviews.c.room_type, func.count(), func.avg(reviews.c.score))
        .where(reviews.c.hotel_id == hotel.id, reviews.c.room_type.is_not(None))
        .group_by(reviews.c.room_type)
        .order_by(func.count().desc(), reviews.c.room_type)
        .limit(ROOM_TYPES_SHOWN)
    )
    return [{"name": name, "reviews": n, "guest_score": mean and round(mean, 2)} for name, n, mean in data.rows(query)]
