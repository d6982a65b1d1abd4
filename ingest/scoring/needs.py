"""Whether a hotel has a need, from what its own guests and its listing said. docs/needs.md explains it."""

import datetime
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from recommender.domain.months import UNDATED
from recommender.domain.needs import Listed, Need, NeedStatus

HALF_LIFE_MONTHS = 6
LONGEST_GAP_MONTHS = 12  # a longer silence ages nothing further, so one stray date cannot silence the rest
OUTWEIGHS = 2  # times the other side
LISTING_WEIGHT = 2.0  # guests of the latest month
CRITICISED_BY, CRITICISED_SHARE = 3, 0.005  # guests, and their share of all the hotel's


class Witness(NamedTuple):
    has: bool
    verdict: int  # signed like a polarity
    month: int
    date: datetime.date | None


class NeedRow(NamedTuple):
    hotel_id: int
    need: str
    status: NeedStatus
    has: int
    lacks: int
    praise: int
    complaints: int
    criticised: bool
    latest: str | None
    listed: Listed | None


def need_row(
    hotel_id: int, need: Need, witnesses: Sequence[Witness], guests: int, listed: Listed | None = None
) -> NeedRow:
    """`guests` are all who wrote something of the hotel."""
    verdicts = [witness.verdict for witness in witnesses if witness.has]
    praise, complaints = sum(verdict > 0 for verdict in verdicts), sum(verdict < 0 for verdict in verdicts)
    status = need_status(need, witnesses, guests, listed)
    latest = max((witness.date for witness in witnesses if witness.date), default=None)
    return NeedRow(
        hotel_id=hotel_id,
        need=need.id,
        status=status,
        has=len(verdicts),
        lacks=len(witnesses) - len(verdicts),
        praise=praise,
        complaints=complaints,
        criticised=status == "has" and complaints >= max(CRITICISED_BY, CRITICISED_SHARE * guests, praise + 1),
        latest=latest.isoformat() if latest else None,
        listed=listed,
    )


def need_status(need: Need, witnesses: Sequence[Witness], guests: int, listed: Listed | None = None) -> NeedStatus:
    """A side wins when it has the listing or enough guests for this need, and twice the other's weight."""
    weight = month_weights([witness.month for witness in witnesses])
    has = [weight[witness.month] for witness in witnesses if witness.has]
    lacks = [weight[witness.month] for witness in witnesses if not witness.has]
    enough_have = listed == "has" or len(has) >= max(need.has_guests, need.has_share * guests)
    enough_lack = listed == "lacks" or len(lacks) >= max(need.lacks_guests, need.lacks_share * guests)
    if listed:
        (has if listed == "has" else lacks).append(LISTING_WEIGHT)
    if enough_have and sum(has) >= OUTWEIGHS * sum(lacks):
        return "has"
    if enough_lack and sum(lacks) >= OUTWEIGHS * sum(has):
        return "lacks"
    return "unknown"


def month_weights(months: Sequence[int]) -> dict[int, float]:
    """1 for the latest, and half as much for every six months before it. An undated guest weighs the average."""
    dated = sorted({month for month in months if month != UNDATED}, reverse=True)
    weights = dict.fromkeys(dated[:1], 1.0)
    for later, earlier in pairwise(dated):
        weights[earlier] = weights[later] * 0.5 ** (min(later - earlier, LONGEST_GAP_MONTHS) / HALF_LIFE_MONTHS)
    return weights | {UNDATED: fmean(weights.values()) if weights else 1.0}
