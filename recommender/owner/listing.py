"""The reviews behind a count on an owner's page, with the clauses that were counted marked."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BindParameter, bindparam, select

from recommender.directory.aspects import find_aspect
from recommender.directory.hotels import Hotel
from recommender.domain.errors import NotFoundError
from recommender.domain.reviews import Polarity
from recommender.hotel.review_list import NEWEST, Review, shown_review
from recommender.owner.evidence import SCORED, WRITTEN, Evidence, Selection, evidence_of
from recommender.owner.periods import Period, shown_period
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions, readings, reviews

_VERBS = {Polarity.POSITIVE: "praised", Polarity.NEUTRAL: "were neutral on", Polarity.NEGATIVE: "complained of"}


@dataclass(frozen=True)
class Listing:
    total: int
    who: str  # completes "12 guests"
    period: Period | None
    reviews: list[Review]


def listing(data: Snapshot, hotel: Hotel, wanted: Selection, part: slice = slice(None)) -> Listing:
    """Newest first."""
    evidence = evidence_of(data, hotel)
    if wanted.aspect:
        wanted = wanted._replace(aspect=find_aspect(data, wanted.aspect).id)
    if wanted.thing and wanted.thing not in evidence.things:
        raise NotFoundError(f"No guest of {hotel.name} complained of that.")
    chosen, months = evidence.reviews(wanted), evidence.periods.get(wanted.period or "")
    newest = data.connection.scalars(select(reviews.c.id).where(reviews.c.hotel_id == hotel.id).order_by(*NEWEST))
    shown = [review for review in newest if review in chosen][part]
    # Written into the query, since there can be more than a database takes as parameters.
    ids: BindParameter[Any] = bindparam("ids", shown, expanding=True, literal_execute=True)
    read = reviews.outerjoin(readings, (readings.c.hotel_id == hotel.id) & (readings.c.review_id == reviews.c.id))
    rows = data.rows(
        select(reviews, readings.c.language).select_from(read).where(reviews.c.id.in_(ids)).order_by(*NEWEST)
    )
    marked = _counted_clauses(data, hotel, evidence, wanted, ids)
    return Listing(
        total=len(chosen),
        who=_who(data, evidence, wanted),
        period=shown_period(months) if months else None,
        reviews=[shown_review(row, marked[row.id], None) for row in rows],
    )


def _counted_clauses(
    data: Snapshot, hotel: Hotel, evidence: Evidence, wanted: Selection, ids: BindParameter[Any]
) -> defaultdict[int, list[Any]]:
    of_thing = {(remark.review_id, remark.number) for remark in evidence.remarks.get(wanted.thing or "", ())}

    def is_counted(opinion: Any) -> bool:
        if wanted.thing:
            return (opinion.review_id, opinion.number) in of_thing
        if wanted.aspect:
            return opinion.aspect == wanted.aspect and wanted.side in (opinion.polarity, Polarity.NEUTRAL)
        return opinion.aspect is not None

    query = select(opinions).where(opinions.c.hotel_id == hotel.id, opinions.c.review_id.in_(ids))
    marked = defaultdict(list)
    for opinion in filter(is_counted, data.rows(query.order_by(*opinions.c["review_id", "number"]))):
        marked[opinion.review_id].append(opinion)
    return marked


def _who(data: Snapshot, evidence: Evidence, wanted: Selection) -> str:
    if wanted.thing:
        return f"complained of “{evidence.things[wanted.thing].label}”"
    if wanted.aspect:
        return f"{_VERBS[wanted.side]} “{find_aspect(data, wanted.aspect).label}”"
    return {SCORED: "gave a score", WRITTEN: "wrote something"}.get(wanted.having or "", "left a review")
