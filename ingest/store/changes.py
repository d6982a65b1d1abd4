"""Which scores a run changed most, among the hotels whose reviews it changed."""

from collections.abc import Collection, Iterable
from heapq import nlargest
from typing import NamedTuple

from sqlalchemy import Connection, case, select

from ingest.summaries import Change
from recommender.domain.reviews import OVERALL
from recommender.storage.among import is_among
from recommender.storage.tables import hotels, scores

CHANGES_SHOWN = 5
NOTICEABLE = 0.05


class _Score(NamedTuple):
    value: float
    mentions: int


_Scores = dict[tuple[int, str], _Score]  # by hotel and aspect


class Move(NamedTuple):
    """They sort by their fields, so a score whose own mentions changed comes before one that merely drifted."""

    is_mentioned: bool
    size: float
    hotel_id: int
    aspect: str
    before: float
    after: float


def scores_of(connection: Connection, hotel_ids: Collection[int]) -> _Scores:
    said = scores.c.praise + scores.c.neutral + scores.c.complaints
    mentions = case((scores.c.aspect == OVERALL, scores.c.reviews), else_=said)
    query = select(*scores.c["hotel_id", "aspect", "score"], mentions).where(is_among(scores.c.hotel_id, hotel_ids))
    return {(hotel_id, aspect): _Score(*score) for hotel_id, aspect, *score in connection.execute(query)}


def moves_since(connection: Connection, before: _Scores) -> list[Move]:
    """The biggest few, one for each hotel."""
    after = scores_of(connection, {hotel_id for hotel_id, _ in before}) if before else {}
    moves = (
        Move(now.mentions != was.mentions, abs(now.value - was.value), *key, was.value, now.value)
        for key, now in after.items()
        if (was := before.get(key))
    )
    by_hotel = {move.hotel_id: move for move in sorted(move for move in moves if move.size >= NOTICEABLE)}
    return nlargest(CHANGES_SHOWN, by_hotel.values())


def biggest_changes(connection: Connection, moves: Iterable[Move]) -> list[Change]:
    def name(hotel_id: int) -> str:
        return str(connection.scalar(select(hotels.c.name).where(hotels.c.id == hotel_id)))

    return [
        Change(hotel=name(move.hotel_id), aspect=move.aspect, before=move.before, after=move.after)
        for move in nlargest(CHANGES_SHOWN, moves)
    ]
