"""What hotels have or lack, with the guests' words for it."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal

from sqlalchemy import Select, bindparam, case, func, select

from recommender.directory.needs import SILENCE, NeedInfo, hotel_tallies
from recommender.directory.quotes import SPARES, Quote, featured, quotable
from recommender.domain.answers import About
from recommender.domain.needs import Listed, NeedStatus
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import need_mentions, reviews
from recommender.storage.witnesses import CLAUSE_VERDICT, says_the_same, witnesses

_Side = Literal["praise", "mention", "complaint", "lacks"]


@dataclass(frozen=True)
class NeedQuotes:
    has: Annotated[Quote | None, About("From a guest who found it, and did not complain.")]
    complaint: Annotated[Quote | None, About("From one who found it, and complained of it.")]
    lacks: Quote | None


@dataclass(frozen=True)
class HotelNeed:
    id: str
    label: str
    status: Annotated[NeedStatus, About("`unknown` where no listing and too few guests say, or they disagree.")]
    has: Annotated[int, About("Guests who found it there.")]
    lacks: Annotated[int, About("Guests who missed it.")]
    praise: Annotated[int, About("Of those who found it.")]
    complaints: Annotated[int, About("Of those who found it.")]
    criticised: Annotated[bool, About("It has it, but guests complain.")]
    latest: Annotated[datetime.date | None, About("The newest review on either side.")]
    listed: Annotated[Listed | None, About("What a list of its facilities says. It is in no count of guests.")]
    confirm: Annotated[bool, About("It is worth confirming with the hotel.")]
    quotes: NeedQuotes

    @property
    def guests(self) -> int:
        return self.has + self.lacks


def needs_of(
    data: Snapshot, hotel_ids: Sequence[int], needs: Sequence[NeedInfo], languages: Sequence[str] = ()
) -> dict[int, dict[str, HotelNeed]]:
    """By hotel and need."""
    if not needs:
        return {hotel_id: {} for hotel_id in hotel_ids}
    need_ids = [need.id for need in needs]
    tallies = hotel_tallies(data, hotel_ids, need_ids)
    choices = defaultdict(list)
    for row in data.rows(_best_clauses(), hotels=hotel_ids, needs=need_ids):
        choices[row.hotel_id, row.need, row.side].append(row)

    def shown(hotel_id: int, need: NeedInfo) -> HotelNeed:
        def quote(side: _Side) -> Quote | None:
            return next(featured(choices[hotel_id, need.id, side], languages), None)

        return HotelNeed(
            id=need.id,
            label=need.label,
            **tallies.get((hotel_id, need.id), SILENCE)._asdict(),
            confirm=need.confirm,
            quotes=NeedQuotes(
                has=quote("praise") or quote("mention"), complaint=quote("complaint"), lacks=quote("lacks")
            ),
        )

    return {hotel_id: {need.id: shown(hotel_id, need) for need in needs} for hotel_id in hotel_ids}


@cache
def _best_clauses() -> Select[*tuple[Any, ...]]:
    """Only clauses that say what their guest is counted as saying. Each month of age costs a point of quotability."""
    guest = witnesses(
        need_mentions.c.hotel_id.in_(bindparam("hotels", expanding=True)),
        need_mentions.c.need.in_(bindparam("needs", expanding=True)),
    )
    side = case(
        (~guest.c.has, "lacks"), (guest.c.verdict > 0, "praise"), (guest.c.verdict < 0, "complaint"), else_="mention"
    )
    agrees = case((~guest.c.has, True), (guest.c.verdict < 0, CLAUSE_VERDICT < 0), else_=CLAUSE_VERDICT >= 0)
    best_first = (need_mentions.c.quotability + reviews.c.month).desc(), *need_mentions.c["review_id", "number"]
    rank = func.row_number().over(partition_by=(guest.c.hotel_id, guest.c.need, side), order_by=best_first)
    ranked = (
        select(need_mentions, side.label("side"), rank.label("rank"))
        .join_from(guest, need_mentions, says_the_same(guest))
        .join(reviews, reviews.c.id == guest.c.review_id)
        .where(agrees)
        .subquery()
    )
    return (
        quotable(ranked).add_columns(*ranked.c["need", "side"]).where(ranked.c.rank <= SPARES).order_by(ranked.c.rank)
    )
