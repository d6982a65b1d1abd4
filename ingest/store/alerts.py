"""Saving the reports behind each alert that stands."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ingest.scoring.alerts import SURE, Report, counts_from, standing_reports
from ingest.store.bulk import HOTELS_AT_ONCE, insert_rows
from ingest.workers.pool import batched
from recommender.domain.alerts import ALERT_KINDS
from recommender.storage.spans import whole_text
from recommender.storage.tables import alert_mentions, alert_reports, review_counts, reviews


class _ReportRow(NamedTuple):
    hotel_id: int
    review_id: int
    number: int
    alert: str
    among: int


def judge_alerts(connection: Connection, hotel_ids: Collection[int]) -> None:
    for batch in batched(sorted(hotel_ids), HOTELS_AT_ONCE):
        connection.execute(alert_reports.delete().where(alert_reports.c.hotel_id.in_(batch)))
        insert_rows(connection, alert_reports, list(_rows(connection, batch)))


def _rows(connection: Connection, hotel_ids: list[int]) -> Iterator[_ReportRow]:
    calendars = _reviews_by_month(connection, hotel_ids)
    for (hotel_id, alert), reports in _reports(connection, hotel_ids).items():
        since = counts_from(ALERT_KINDS[alert], calendars[hotel_id])
        among = sum(count for month, count in calendars[hotel_id].items() if month >= since)
        for report in standing_reports(reports, since):
            yield _ReportRow(hotel_id, report.review_id, report.number, alert, among)


def _reports(connection: Connection, hotel_ids: list[int]) -> dict[tuple[int, str], list[Report]]:
    """By hotel and alert, most quotable first. One without a date could never lapse, so it is left out."""
    text = whole_text(alert_mentions).label("text")
    query = (
        select(alert_mentions, text, *reviews.c["date", "nationality"])
        .join_from(alert_mentions, reviews, reviews.c.id == alert_mentions.c.review_id)
        .where(alert_mentions.c.hotel_id.in_(hotel_ids), alert_mentions.c.confidence >= SURE)
        .where(reviews.c.date.is_not(None), ~reviews.c.is_repeat)
        .order_by(alert_mentions.c.quotability.desc(), *alert_mentions.primary_key)
    )
    found = defaultdict(list)
    for row in connection.execute(query):
        found[row.hotel_id, row.alert].append(Report(row.review_id, row.number, row.date, row.nationality, row.text))
    return found


def _reviews_by_month(connection: Connection, hotel_ids: list[int]) -> dict[int, dict[int, int]]:
    """By hotel."""
    keys = review_counts.c["hotel_id", "month"]
    query = select(*keys, func.sum(review_counts.c.reviews).label("reviews")).group_by(*keys)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for row in connection.execute(query.where(review_counts.c.hotel_id.in_(hotel_ids))):
        found[row.hotel_id][row.month] = row.reviews
    return found
