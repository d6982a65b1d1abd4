"""One hotel's reviews summed up for its owner. The pipeline runs on a scratch database that is gone afterwards."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Any

from ingest.pipeline import ingest
from ingest.progress import Progress
from ingest.sources.columns import NoHotelColumnError
from ingest.sources.opening import open_files
from ingest.sources.options import ReadOptions
from ingest.summaries import IngestSummary
from recommender.directory.cities import all_cities
from recommender.directory.hotels import Hotel, HotelFacts, hotels_in
from recommender.domain.errors import UserError
from recommender.domain.text import fold
from recommender.hotel.profile import ProfileScore, hotel_profile
from recommender.owner.evidence import Selection
from recommender.owner.listing import Listing, listing
from recommender.owner.overview import Overview, overview_of
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from staymatch.analysis import charts
from staymatch.analysis.pages import write_page
from staymatch.analysis.term_counts import complained_of_terms, praised_terms


@dataclass(frozen=True)
class OwnHotel(HotelFacts):
    first_review: date | None


@dataclass(frozen=True)
class OwnerSummary(Overview):
    hotel: OwnHotel
    intake: IngestSummary
    summary: str
    aspects: list[ProfileScore]
    not_mentioned: list[str]
    praised_terms: dict[str, int]
    complained_of_terms: dict[str, int]


def summarise_hotel(path: Path, options: ReadOptions, progress: Progress, html: Path | None = None) -> OwnerSummary:
    try:
        files = open_files([path], options, progress)
    except NoHotelColumnError:
        files = open_files([path], replace(options, hotel=path.name.partition(".")[0] or "Your hotel"), progress)
    if not files.reviews:
        raise UserError(f"{path.name} lists hotels, but holds no reviews to sum up.")
    with tempfile.TemporaryDirectory() as scratch:
        database = Database(Path(scratch, "scratch.db"))
        intake = ingest(database, files, progress)
        with snapshot(database) as data:
            hotel = _only_hotel(data, path, options.hotel)
            summary = _summary(data, hotel, intake)
            if html:
                _write_page(data, hotel, summary, html)
        database.close()
    return summary


def _write_page(data: Snapshot, hotel: Hotel, summary: OwnerSummary, path: Path) -> None:
    """The page ends with the lists that its counts have linked to."""
    anchors: dict[Selection, str] = {}

    def listed(**wanted: Any) -> str:
        return "#" + anchors.setdefault(Selection(**wanted), f"list-{len(anchors) + 1}")

    def lists() -> Iterator[tuple[str, Listing]]:
        return ((anchor, listing(data, hotel, wanted)) for wanted, anchor in anchors.items())

    pictures = {
        "praise": charts.word_cloud(summary.praised_terms, charts.GOOD),
        "complaints": charts.word_cloud(summary.complained_of_terms, charts.BAD),
    }
    write_page(path, "owner.html", overview=summary, pictures=pictures, listed=listed, lists=lists, **vars(summary))


def _only_hotel(data: Snapshot, path: Path, wanted: str | None) -> Hotel:
    found = [hotel for city in all_cities(data).values() for hotel in hotels_in(data, city).values()]
    named = [hotel for hotel in found if wanted and fold(hotel.name) == fold(wanted)] or found
    if len(named) > 1:
        examples = ", ".join(hotel.name for hotel in named[:3])
        raise UserError(f"{path.name} is about {len(named)} hotels ({examples}...). Choose one with --hotel NAME.")
    return named[0]


def _summary(data: Snapshot, hotel: Hotel, intake: IngestSummary) -> OwnerSummary:
    profile = hotel_profile(data, hotel)
    aspects = profile.aspects.values()
    return OwnerSummary(
        **vars(overview_of(data, hotel)),
        hotel=OwnHotel(**vars(hotel.facts()), first_review=hotel.first_review),
        intake=intake,
        summary=profile.summary.text,
        aspects=[aspect for aspect in aspects if aspect.mentions],
        not_mentioned=[aspect.label for aspect in aspects if not aspect.mentions],
        praised_terms=praised_terms(data, hotel.id),
        complained_of_terms=complained_of_terms(data, hotel.id),
    )
