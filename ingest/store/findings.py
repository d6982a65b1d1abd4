"""Storing what the reader found, and forgetting it before every review is read again."""

from sqlalchemy import Connection

from ingest.reading.findings import Findings
from ingest.store.aggregates import AGGREGATES, ReviewKey, count_batch
from ingest.store.bulk import insert_columns
from recommender.storage.tables import alert_mentions, need_mentions, opinions, readings


def save_findings(connection: Connection, findings: Findings, from_id: int) -> None:
    """Of one batch from `text_batches`, with the same `from_id`. They are added to the aggregates too."""
    insert_columns(connection, readings, findings.readings)
    insert_columns(connection, opinions, findings.opinions)
    insert_columns(connection, need_mentions, findings.needs)
    insert_columns(connection, alert_mentions, findings.alerts)
    hotel_ids, review_ids = findings.readings.hotel_id, findings.readings.review_id
    first = ReviewKey(hotel_id=int(hotel_ids[0]), review_id=int(review_ids[0]))
    last = ReviewKey(hotel_id=int(hotel_ids[-1]), review_id=int(review_ids[-1]))
    count_batch(connection, first, last, from_id)


def forget_findings(connection: Connection) -> None:
    for table in (*AGGREGATES, opinions, need_mentions, alert_mentions, readings):
        connection.execute(table.delete())
