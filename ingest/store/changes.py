"""Which scores a run changed most."""

from typing import NamedTuple

from sqlalchemy import Connection, case, select

from ingest.summaries import Change
from recommender.domain.reviews import OVERALL
from recommender.storage.tables import hotels, scores

CHANGES_SHOWN = 5
NOTICEABLE = 0.05


class ScoreKey(NamedTuple):
    hotel_id: int
    aspect: str


class Score(NamedTuple):
    value: float
    mentions: int


Scores = dict[ScoreKey, Score]


def current_scores(connection: Connection) -> Scores:
    said = scores.c.praise + scores.c.neutral + scores.c.complaints
    mentions = case((scores.c.aspect == OVERALL, scores.c.reviews), else_=said).label("mentions")
    rows = connection.execute(select(scores.c.hotel_id, scores.c.aspect, scores.c.score, mentions))
    return {ScoreKey(row.hotel_id, row.aspect): Score(row.score, row.mentions) for row in rows}


def biggest_changes(connection: Connection, before: Scores) -> list[Change]:
    """One for each hotel, and where its own mentions changed before where only its neighbours' did."""
    after = current_scores(connection) if before else {}
    shifts = {key: abs(after[key].value - before[key].value) for key in before.keys() & after.keys()}
    noticeable = [key for key, shift in shifts.items() if shift >= NOTICEABLE]
    noticeable.sort(key=lambda key: (after[key].mentions != before[key].mentions, shifts[key], key), reverse=True)
    changes: dict[int, Change] = {}
    for key in noticeable:
        if key.hotel_id not in changes and len(changes) < CHANGES_SHOWN:
            name = connection.execute(select(hotels.c.name).where(hotels.c.id == key.hotel_id)).scalar_one()
            changes[key.hotel_id] = Change(
                hotel=name, aspect=key.aspect, before=before[key].value, after=after[key].value
            )
    return list(changes.values())
