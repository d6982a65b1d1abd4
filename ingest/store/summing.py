"""Summing a hotel up, once its reviews are read. It looks at no other hotel, so any process may do it at any time."""

from collections.abc import Collection

from sqlalchemy import Connection

from ingest.store.aggregates import drop_outranked_quotes
from ingest.store.alerts import judge_alerts
from ingest.store.evidence import renew_evidence
from ingest.store.needs import judge_needs
from recommender.domain.catalogue import Catalogue


def sum_up(connection: Connection, hotel_ids: Collection[int], catalogue: Catalogue) -> set[int]:
    """Gives the cities that must then be scored."""
    drop_outranked_quotes(connection, hotel_ids)
    judge_needs(connection, catalogue.needs, hotel_ids)
    judge_alerts(connection, hotel_ids)
    return renew_evidence(connection, hotel_ids, [aspect.id for aspect in catalogue.scored])
