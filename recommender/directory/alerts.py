"""The alerts that stand against a hotel, with the reports behind them."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any

from sqlalchemy import and_, bindparam

from recommender.directory.quotes import Quote, featured, quotable
from recommender.domain.alerts import ALERT_KINDS, AlertKind
from recommender.domain.answers import About
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import alert_mentions, alert_reports, reviews

REPORTS_SHOWN = 3

# For a query that joins the reports to the mentions that hold their spans.
OF_REPORT = and_(*(column == alert_mentions.c[column.name] for column in alert_reports.primary_key))

_REPORTS = (
    quotable(alert_mentions)
    .add_columns(*alert_reports.c["alert", "among"])
    .join(alert_reports, OF_REPORT)
    .where(alert_reports.c.hotel_id.in_(bindparam("hotels", expanding=True)))
    .order_by(reviews.c.date.desc(), reviews.c.id)
)


@dataclass(frozen=True)
class Alert:
    id: str
    label: str
    guests: Annotated[int, About("Who reported it lately. There are at least two.")]
    among: Annotated[int, About("All the hotel's reviews of the months in which a report counts.")]
    first: datetime.date
    latest: datetime.date
    reports: Annotated[list[Quote], About("Up to three: the visitor's language first, and then the newest.")]


def alerts_of(data: Snapshot, hotel_ids: Sequence[int], languages: Sequence[str] = ()) -> dict[int, list[Alert]]:
    """By hotel, gravest first."""
    reports = defaultdict(list)
    for row in data.rows(_REPORTS, hotels=hotel_ids):
        reports[row.hotel_id, row.alert].append(row)
    return {
        hotel_id: [
            _alert(kind, rows, languages) for kind in ALERT_KINDS.values() if (rows := reports.get((hotel_id, kind.id)))
        ]
        for hotel_id in hotel_ids
    }


def _alert(kind: AlertKind, newest_first: Sequence[Any], languages: Sequence[str]) -> Alert:
    newest, oldest = newest_first[0], newest_first[-1]
    return Alert(
        id=kind.id,
        label=kind.label,
        guests=len(newest_first),
        among=newest.among,
        first=oldest.date,
        latest=newest.date,
        reports=list(islice(featured(newest_first, languages), REPORTS_SHOWN)),
    )
