"""Scoring every hotel from the stored aggregates, and saving the aspects that go with the scores."""

import numpy as np
from sqlalchemy import Connection, func, select

from ingest.progress import Advance
from ingest.scoring.estimate import estimate
from ingest.scoring.evidence import Evidence
from ingest.scoring.rows import score_rows, traveller_rows
from ingest.scoring.trends import WINDOW_MONTHS, Calendar
from ingest.store.bulk import insert_rows, read_frame
from ingest.workers.pool import batched
from recommender.domain.catalogue import Catalogue
from recommender.storage.tables import (
    aspects,
    hotels,
    review_counts,
    scores,
    tallies,
    traveller_scores,
)

HOTELS_AT_ONCE = 250


def load_evidence(connection: Connection, hotel_ids: list[int], aspect_ids: list[str], advance: Advance) -> Evidence:
    evidence = Evidence.empty(hotel_ids, aspect_ids, _calendar(connection, aspect_ids))
    for batch in batched(hotel_ids, HOTELS_AT_ONCE):
        queries = (
            select(table).where(table.c.hotel_id.between(batch[0], batch[-1])).order_by(*table.primary_key)
            for table in (review_counts, tallies)
        )
        evidence.add(*(read_frame(connection, query) for query in queries))
        advance(len(batch))
    return evidence


def publish_scores(connection: Connection, catalogue: Catalogue, advance: Advance) -> None:
    scored = [aspect for aspect in catalogue.aspects.values() if aspect.scored]
    listed = connection.execute(select(hotels.c.id, hotels.c.city_id).where(hotels.c.reviews > 0).order_by(hotels.c.id))
    city_of = dict(listed.all())
    for table in (scores, traveller_scores, aspects):
        connection.execute(table.delete())
    if not city_of:
        return
    evidence = load_evidence(connection, list(city_of), [aspect.id for aspect in scored], advance)
    estimates = estimate(evidence, scored)
    insert_rows(connection, scores, score_rows(evidence, estimates, list(city_of.values())))
    insert_rows(connection, traveller_scores, traveller_rows(evidence, estimates))

    mentions = sum(evidence.counts[name][0].sum(axis=0) for name in ("praise", "neutral", "complaints"))
    rows = [
        {name: getattr(aspect, name) for name in ("id", "label", "better", "optional", "discovered")}
        | {"merged_ids": [other.id for other in catalogue.aspects.values() if other.merge_into == aspect.id]}
        | {"mentions": int(count)}
        for aspect, count in zip(scored, np.asarray(mentions), strict=True)
    ]
    connection.execute(aspects.insert(), rows)


def _calendar(connection: Connection, aspect_ids: list[str]) -> Calendar:
    last = connection.scalar(select(func.max(review_counts.c.month))) or 0
    first = max(last - WINDOW_MONTHS + 1, 1)
    readable, verdicts = np.zeros(WINDOW_MONTHS), np.zeros((WINDOW_MONTHS, len(aspect_ids)))
    by_month = select(review_counts.c.month, func.sum(review_counts.c.readable)).where(review_counts.c.month >= first)
    for month, count in connection.execute(by_month.group_by(review_counts.c.month)):
        readable[last - month] = count
    keys = tallies.c.month, tallies.c.aspect
    by_aspect = select(*keys, func.sum(tallies.c.praise - tallies.c.complaints)).where(tallies.c.month >= first)
    for month, aspect, net in connection.execute(by_aspect.where(tallies.c.aspect.in_(aspect_ids)).group_by(*keys)):
        verdicts[last - month, aspect_ids.index(aspect)] = net
    return Calendar(last, readable, verdicts)
