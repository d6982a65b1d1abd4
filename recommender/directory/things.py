"""How many guests praised a thing or complained of it, by whichever of its names."""

from collections.abc import Sequence

from sqlalchemy import case, func, select

from recommender.domain.scores import Score
from recommender.storage.repeats import is_counted
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions


def counted_once(data: Snapshot, scores: dict[int, Score], terms: Sequence[str]) -> dict[int, Score]:
    """By hotel. Ranking adds up the terms' tallies, where a guest who wrote "bar" and "sky bar" counts twice."""
    sides = {"praise": opinions.c.polarity > 0, "complaints": opinions.c.polarity < 0}
    guests = (func.count(case((side, opinions.c.review_id)).distinct()).label(name) for name, side in sides.items())
    about = opinions.c.hotel_id.in_(scores), opinions.c.term.in_(terms), is_counted(opinions.c.review_id)
    query = select(opinions.c.hotel_id, *guests).where(*about)
    return scores | {
        row.hotel_id: scores[row.hotel_id]._replace(praise=row.praise, complaints=row.complaints)
        for row in data.rows(query.group_by(opinions.c.hotel_id))
    }
