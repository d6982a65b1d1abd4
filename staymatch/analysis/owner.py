"""One hotel's reviews summed up for its owner. The pipeline runs on a scratch database that is gone afterwards."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from ingest.pipeline import ingest
from ingest.progress import Progress
from ingest.sources.columns import NoHotelColumnError
from ingest.sources.reviews import ReadOptions, open_review_files
from recommender.directory.hotels import Hotel, all_aspects, all_cities, hotels_in
from recommender.directory.quotes import QuoteBook
from recommender.domain.errors import UserError
from recommender.domain.text import fold, shown_term
from recommender.hotel.profile import hotel_profile
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from recommender.storage.tables import opinions, reviews, terms
from recommender.wishes.wish import Wish
from staymatch.analysis import charts
from staymatch.analysis.pages import write_page
from staymatch.analysis.report.corpus import term_counts

FIXES_SHOWN = 5
_DOUBT_REVIEWS = 5  # pulls the lost score of a handful of complainers toward the usual half point
_USUAL_LOSS = 0.5


def summarise_hotel(path: Path, options: ReadOptions, progress: Progress) -> dict[str, Any]:
    try:
        files = open_review_files([path], options, progress)
    except NoHotelColumnError:
        files = open_review_files([path], replace(options, hotel=path.name.partition(".")[0] or "Your hotel"), progress)
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(Path(scratch, "scratch.db"))
        intake = ingest(database, files, progress)
        with snapshot(database) as data:
            hotel = _only_hotel(data, path, options.hotel)
            profile = hotel_profile(data, hotel)
            mentioned = [a for a in profile["aspects"].values() if a["praise"] or a["neutral"] or a["complaints"]]
            summary = {
                "hotel": hotel.as_json() | {"first_review": profile["first_review"]},
                "intake": intake,
                "aspects": mentioned,
                "not_mentioned": [a["label"] for a in profile["aspects"].values() if a not in mentioned],
                "fix_first": _fix_first(data, hotel, mentioned),
                **term_counts(data, hotel.id),
            }
        database.close()
    return summary


def write_summary(summary: dict[str, Any], path: Path) -> None:
    praise = charts.word_cloud(summary["praised_terms"], charts.GOOD)
    complaints = charts.word_cloud(summary["complained_of_terms"], charts.BAD)
    write_page(path, "owner.html", pictures={"praise": praise, "complaints": complaints}, **summary)


def _only_hotel(data: Snapshot, path: Path, wanted: str | None) -> Hotel:
    found = [hotel for city in all_cities(data).values() for hotel in hotels_in(data, city).values()]
    named = [hotel for hotel in found if wanted and fold(hotel.name) == fold(wanted)] or found
    if len(named) > 1:
        examples = ", ".join(hotel.name for hotel in named[:3])
        raise UserError(f"{path.name} is about {len(named)} hotels ({examples}...). Choose one with --hotel NAME.")
    return named[0]


def _fix_first(data: Snapshot, hotel: Hotel, aspects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    fixes = [_fix(data, hotel, aspect) for aspect in aspects if aspect["complaints"]]
    first = sorted(fixes, key=lambda fix: -fix["priority"])[:FIXES_SHOWN]
    book = QuoteBook(data, [hotel.id], [Wish.of(all_aspects(data)[fix["id"]]) for fix in first])
    for fix in first:
        fix["quotes"] = [quote for _ in range(3) if (quote := book.take(hotel.id, fix["id"], -1))]
    return first


def _fix(data: Snapshot, hotel: Hotel, aspect: dict[str, Any]) -> dict[str, Any]:
    """Its priority is the guests who complained, times how far below the hotel's mean they scored it."""
    complaining = opinions.c.hotel_id == hotel.id, opinions.c.aspect == aspect["id"], opinions.c.polarity < 0
    by_them = reviews.c.id.in_(select(opinions.c.review_id).where(*complaining))
    scored, their_score = data.rows(select(func.count(reviews.c.score), func.avg(reviews.c.score)).where(by_them))[0]
    lost = max((hotel.guest_score or 0) - (their_score or 0), 0)
    loss = (scored * lost + _DOUBT_REVIEWS * _USUAL_LOSS) / (scored + _DOUBT_REVIEWS)
    hints = select(terms.c.term).where(terms.c.origin == "hints")
    named = select(opinions.c.term).where(*complaining, opinions.c.term.not_in(hints)).group_by(opinions.c.term)
    commonest = data.rows(named.order_by(func.count().desc(), opinions.c.term).limit(5))
    return {name: aspect[name] for name in ("id", "label", "complaints", "praise")} | {
        "their_score": their_score and round(their_score, 2),
        "priority": round(aspect["complaints"] * loss, 2),
        "terms": [shown_term(row.term) for row in commonest],
    }
