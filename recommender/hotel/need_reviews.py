"""The reviews behind a need or an alert: exactly those that were counted."""

from sqlalchemy import Subquery, case, literal, null, select

from recommender.directory.alerts import OF_REPORT
from recommender.directory.hotels import Hotel
from recommender.directory.needs import find_need
from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import alert_mentions, alert_reports, need_mentions
from recommender.storage.witnesses import says_the_same, witnesses

SIDES = ("has", "lacks")
_SPAN = "hotel_id", "review_id", "number", "part", "span_start", "span_end"


def need_clauses(data: Snapshot, hotel: Hotel, need: str, side: str | None) -> Subquery:
    """With the columns of an opinion. A guest who missed the thing counts as complaining."""
    guest = witnesses(need_mentions.c.hotel_id == hotel.id, need_mentions.c.need == find_need(data, need).id)
    verdict = case((~guest.c.has | (guest.c.verdict < 0), -1), (guest.c.verdict > 0, 1), else_=0)
    sides = [guest.c.has == (side == "has")] if side else []
    query = select(*need_mentions.c[_SPAN], verdict.label("polarity"), null().label("aspect"))
    return query.join_from(guest, need_mentions, says_the_same(guest)).where(*sides).subquery()


def alert_clauses(hotel: Hotel, alert: str) -> Subquery:
    """With the columns of an opinion."""
    complaint = literal(int(Polarity.NEGATIVE)).label("polarity")
    query = select(*alert_mentions.c[_SPAN], complaint, null().label("aspect"))
    standing = alert_reports.c.hotel_id == hotel.id, alert_reports.c.alert == alert
    return query.join_from(alert_reports, alert_mentions, OF_REPORT).where(*standing).subquery()
