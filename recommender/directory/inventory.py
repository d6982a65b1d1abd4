"""What the database holds: totals, sources and runs."""

from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from recommender.directory.cities import CityFacts, list_cities
from recommender.directory.near_matches import NearMatch, doubtful_listings, near_hotels
from recommender.domain.answers import StoredJson
from recommender.storage.settings import IS_SAMPLE, read_setting
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotel_records, hotels, runs, sources


@dataclass(frozen=True)
class Totals:
    hotels: int
    reviews: int
    first_review: date | None
    last_review: date | None
    is_sample: bool
    refresh: int


@dataclass(frozen=True)
class Source:
    id: int
    name: str
    rows: int
    run_id: int


@dataclass(frozen=True)
class HotelName:
    id: int
    name: str


@dataclass(frozen=True)
class Status(Totals):
    cities: list[CityFacts]
    classifier: str | None
    clustering: str | None
    sources: list[Source]
    runs: list[StoredJson]  # each one's summary, with its id, finished_at and action
    approximate: list[HotelName]
    near_matches: list[NearMatch]
    priced: int  # hotels
    listed_without_reviews: int
    doubtful_listings: list[NearMatch]


@remembered
def totals(data: Snapshot) -> Totals:
    query = select(
        func.count().label("hotels"),
        func.coalesce(func.sum(hotels.c.reviews + hotels.c.repeats), 0).label("reviews"),
        func.min(hotels.c.first_review).label("first_review"),
        func.max(hotels.c.last_review).label("last_review"),
    )
    sums = data.row(query.where(hotels.c.reviews > 0))
    return Totals(**sums._asdict(), is_sample=bool(read_setting(data.connection, IS_SAMPLE)), refresh=data.run_id)


def list_sources(data: Snapshot) -> list[Source]:
    rows = data.rows(select(sources).where(~sources.c.removed).order_by(sources.c.id))
    return [Source(id=row.id, name=row.name, rows=row.rows, run_id=row.run_id) for row in rows]


def latest_metrics(data: Snapshot) -> StoredJson:
    """Of the run that fitted the models in use. Empty before any reviews."""
    query = select(runs.c.metrics).where(runs.c.metrics.is_not(None)).order_by(runs.c.id.desc()).limit(1)
    return dict(data.connection.scalar(query) or {})


def status(data: Snapshot) -> Status:
    metrics = latest_metrics(data)
    history = data.rows(select(*runs.c["id", "finished_at", "action", "summary"]).order_by(runs.c.id))
    misplaced = data.rows(select(*hotels.c["id", "name"]).where(hotels.c.approximate, hotels.c.reviews > 0))
    priced = select(func.count(hotels.c.price)).where(hotels.c.reviews > 0)
    waiting = select(func.count()).where(hotel_records.c.hotel_id.is_(None), hotel_records.c.doubted_id.is_(None))
    return Status(
        **vars(totals(data)),
        cities=list_cities(data),
        classifier=metrics.get("sentiment") and metrics["sentiment"]["chosen"],
        clustering=metrics.get("aspects") and metrics["aspects"]["chosen"],
        sources=list_sources(data),
        runs=[
            run.summary | {"id": run.id, "finished_at": f"{run.finished_at}Z", "action": run.action} for run in history
        ],
        approximate=[HotelName(hotel.id, hotel.name) for hotel in misplaced],
        near_matches=near_hotels(data),
        priced=data.connection.execute(priced).scalar_one(),
        listed_without_reviews=data.connection.execute(waiting).scalar_one(),
        doubtful_listings=doubtful_listings(data),
    )
