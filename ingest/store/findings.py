"""Storing what the reader found, and forgetting it before reviews are read again."""

from collections.abc import Collection

from sqlalchemy import Connection, select, tuple_

from ingest.reading.findings import Findings
from ingest.store.aggregates import AGGREGATES
from ingest.store.bulk import insert_columns
from recommender.storage.among import is_among
from recommender.storage.tables import alert_mentions, need_mentions, opinions, readings, reviews

_FINDINGS = opinions, need_mentions, alert_mentions, readings


def save_findings(connection: Connection, findings: Findings) -> None:
    insert_columns(connection, readings, findings.readings)
    insert_columns(connection, opinions, findings.opinions)
    insert_columns(connection, need_mentions, findings.needs)
    insert_columns(connection, alert_mentions, findings.alerts)


def forget_findings(connection: Connection) -> None:
    for table in (*AGGREGATES, *_FINDINGS):
        connection.execute(table.delete())


def forget_findings_of(connection: Connection, review_ids: Collection[int]) -> None:
    """Their hotels must then be counted again."""
    keys = select(*reviews.c["hotel_id", "id"]).where(is_among(reviews.c.id, review_ids))
    for table in _FINDINGS if review_ids else ():
        connection.execute(table.delete().where(tuple_(*table.c["hotel_id", "review_id"]).in_(keys)))
