"""Which of a hotel's reports make an alert. docs/needs.md explains it."""

import datetime
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from recommender.domain.alerts import FEWEST_GUESTS, AlertKind
from recommender.domain.months import month_number
from recommender.domain.recency import present_month
from recommender.domain.text import fold

SURE = 90  # per cent. Below it come guests who only suspect bed bugs, and losing a true report is the lesser harm.
SAME_STAY = datetime.timedelta(days=7)


class Report(NamedTuple):
    review_id: int
    number: int  # of the mention within its review
    date: datetime.date
    nationality: str | None
    text: str  # the whole of the box that holds it


def counts_from(kind: AlertKind, reviews_by_month: Mapping[int, int]) -> int:
    """The month before which a report has lapsed, going by the hotel's own reviews."""
    return present_month(reviews_by_month) - kind.months


def standing_reports(reports: Sequence[Report], since: int) -> list[Report]:
    """The first of each guest's, if there are enough guests. Else none."""
    counted: list[Report] = []
    for report in reports:
        if month_number(report.date) >= since and not any(_may_be_one_guest(report, other) for other in counted):
            counted.append(report)
    return counted if len(counted) >= FEWEST_GUESTS else []


def _may_be_one_guest(one: Report, other: Report) -> bool:
    """A party with two rooms, or two nights booked apart, writes two reviews of one incident."""
    are_compatriots = one.nationality is not None and one.nationality == other.nationality
    is_same_party = are_compatriots and abs(one.date - other.date) <= SAME_STAY
    return one.review_id == other.review_id or is_same_party or fold(one.text) == fold(other.text)
