"""What the data looks like."""

from typing import Any

from sqlalchemy import func, select

from recommender.directory.inventory import list_aspects, totals
from recommender.domain.months import first_day
from recommender.domain.reviews import Polarity
from recommender.domain.text import shown_term
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import cities, hotels, opinions, quotes, review_counts, reviews, term_tallies, terms

LENGTH_STEP, LONGEST = 10, 200  # characters
CLOUD_TERMS = 70


def describe_corpus(data: Snapshot) -> dict[str, Any]:
    def reviews_by(column: Any) -> dict[Any, int]:
        return dict(data.rows(select(column, func.sum(review_counts.c.reviews)).group_by(column).order_by(column)))

    by_city = select(cities.c.label, func.sum(hotels.c.reviews).label("n")).join(hotels).where(hotels.c.reviews > 0)
    months = {month: count for month, count in reviews_by(review_counts.c.month).items() if month}
    span = range(min(months), max(months) + 1) if months else ()
    scores = dict.fromkeys(range(1, 11), 0)
    for score, count in data.rows(
        select(reviews.c.score, func.count()).where(reviews.c.score > 0).group_by(reviews.c.score)
    ):
        scores[max(int(score + 0.5), 1)] += count
    return totals(data) | {
        "by_city": dict(sorted(data.rows(by_city.group_by(cities.c.label)), key=lambda row: -row.n)),
        "by_month": {f"{first_day(month):%Y-%m}": months.get(month, 0) for month in span},
        "by_purpose": {name or "not given": count for name, count in reviews_by(review_counts.c.purpose).items()},
        "by_party": {name or "not given": count for name, count in reviews_by(review_counts.c.party).items()},
        "by_score": scores,
        "clause_lengths": _clause_lengths(data),
        **term_counts(data),
    }


def term_counts(data: Snapshot, hotel_id: int | None = None) -> dict[str, dict[str, int]]:
    """The nouns most praised and most complained of, in reviews."""
    nouns = select(terms.c.term).where(terms.c.origin.in_(["seeds", "cluster"]))
    found = {}
    for name, column in (("praised_terms", term_tallies.c.praise), ("complained_of_terms", term_tallies.c.complaints)):
        query = select(term_tallies.c.term, func.sum(column)).where(term_tallies.c.term.in_(nouns), column > 0)
        query = query.where(term_tallies.c.hotel_id == hotel_id) if hotel_id else query
        ordered = query.group_by(term_tallies.c.term).order_by(func.sum(column).desc(), term_tallies.c.term)
        found[name] = {shown_term(term): count for term, count in data.rows(ordered.limit(CLOUD_TERMS))}
    return found


def _clause_lengths(data: Snapshot) -> dict[str, dict[int, int]]:
    step = ((opinions.c.span_end - opinions.c.span_start) // LENGTH_STEP).label("step")
    query = select(opinions.c.polarity, step, func.count()).where(opinions.c.aspect.is_not(None))
    found = {polarity.name.lower(): dict.fromkeys(range(0, LONGEST + 1, LENGTH_STEP), 0) for polarity in Polarity}
    for polarity, steps, count in data.rows(query.group_by(opinions.c.polarity, "step")):
        found[Polarity(polarity).name.lower()][min(steps * LENGTH_STEP, LONGEST)] += count
    return found


def describe_aspects(data: Snapshot) -> list[dict[str, Any]]:
    aspects = list_aspects(data)
    total = sum(aspect["mentions"] for aspect in aspects) or 1

    def example(aspect: str, polarity: int) -> Any:
        query = select(quotes.c.text).where(quotes.c.aspect == aspect, quotes.c.polarity == polarity)
        return data.connection.scalar(query.order_by(quotes.c.worth.desc(), *quotes.primary_key).limit(1))

    return [
        aspect
        | {
            "share": aspect["mentions"] / total,
            "praise": example(aspect["id"], 1),
            "complaint": example(aspect["id"], -1),
        }
        for aspect in aspects
    ]
