"""Recording a run, and what it changed most."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, select

from recommender.storage.tables import hotels, runs, scores

CHANGES_SHOWN = 5
NOTICEABLE = 0.05

Scores = dict[tuple[int, str], tuple[float, int]]


def current_scores(connection: Connection) -> Scores:
    query = select(*scores.c["hotel_id", "aspect", "score"], scores.c.praise + scores.c.neutral + scores.c.complaints)
    rows: Any = connection.execute(query)
    return {(hotel, aspect): (score, mentions) for hotel, aspect, score, mentions in rows}


def biggest_changes(connection: Connection, before: Scores) -> list[dict[str, Any]]:
    """One for each hotel, and where its own mentions changed before where only its neighbours' did."""
    after = current_scores(connection) if before else {}
    moves = sorted(
        (
            (after[key][1] != before[key][1], abs(after[key][0] - before[key][0]), key)
            for key in before.keys() & after.keys()
            if abs(after[key][0] - before[key][0]) >= NOTICEABLE
        ),
        reverse=True,
    )
    changes: dict[int, dict[str, Any]] = {}
    for *_, (hotel, aspect) in moves:
        if hotel not in changes and len(changes) < CHANGES_SHOWN:
            name = connection.scalar(select(hotels.c.name).where(hotels.c.id == hotel))
            scored = {"before": before[hotel, aspect][0], "after": after[hotel, aspect][0]}
            changes[hotel] = {"hotel": name, "aspect": aspect} | scored
    return list(changes.values())


def record_run(
    connection: Connection, run_id: int, action: str, summary: dict[str, Any], metrics: dict[str, Any] | None
) -> None:
    finished = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    row = {"id": run_id, "finished_at": finished, "action": action, "summary": summary, "metrics": metrics}
    connection.execute(runs.insert(), row)
