"""Which scores a run changed most, among the hotels whose reviews it changed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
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


class _Move(NamedTuple):
    """They sort by their fields, so a score whose own mentions changed comes before one that merely drifted."""

    is_mentioned: bool
    size: float
    hotel_id: int
    aspect: str
    before: float
    after: float


class ChangeWatch:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._biggest: list[_Move] = []

    @contextmanager
    def over(self, hotel_ids: Collection[int]) -> Iterator[None]:
        before = self._scores(hotel_ids)
        yield
        after = self._scores(hotel_ids) if before else {}
        moves = (
            _Move(now.mentions != was.mentions, abs(now.value - was.value), *key, was.value, now.value)
            for key, now in after.items()
            if (was := before.get(key))
        )
        by_hotel = {move.hotel_id: move for move in sorted(move for move in moves if move.size >= NOTICEABLE)}
        self._biggest = nlargest(CHANGES_SHOWN, [*self._biggest, *by_hotel.values()])

    def biggest(self) -> list[Change]:
        """One for each hotel."""
        return [
            Change(hotel=self._name(move.hotel_id), aspect=move.aspect, before=move.before, after=move.after)
            for move in self._biggest
        ]

    def _name(self, hotel_id: int) -> str:
        return str(self._connection.scalar(select(hotels.c.name).where(hotels.c.id == hotel_id)))

    def _scores(self, hotel_ids: Collection[int]) -> dict[tuple[int, str], _Score]:
        said = scores.c.praise + scores.c.neutral + scores.c.complaints
        mentions = case((scores.c.aspect == OVERALL, scores.c.reviews), else_=said)
        query = select(*scores.c["hotel_id", "aspect", "score"], mentions).where(is_among(scores.c.hotel_id, hotel_ids))
        return {(hotel_id, aspect): _Score(*score) for hotel_id, aspect, *score in self._connection.execute(query)}
