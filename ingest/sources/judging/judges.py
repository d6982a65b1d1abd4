"""The judges, in the order in which each needs the others' findings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import Enum, auto

from ingest.sources.columns import NoHotelColumnError
from ingest.sources.judging.dates import judge_dates
from ingest.sources.judging.guests import judge_guest, judge_own_id, judge_site, judge_trips
from ingest.sources.judging.hotels import judge_hotel, judge_page
from ingest.sources.judging.joining import judge_join
from ingest.sources.judging.listings import has_only_scores, is_listing, is_ticked, judge_facts
from ingest.sources.judging.places import judge_places
from ingest.sources.judging.prices import judge_prices
from ingest.sources.judging.scales import judge_scales
from ingest.sources.judging.scores import judge_score
from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet
from ingest.sources.judging.texts import (
    has_reviews,
    has_texts,
    judge_more_texts,
    judge_texts,
    may_have_replies_as_rows,
)
from ingest.sources.judging.titles import judge_title
from ingest.sources.layout import KnownHotels, Layout
from recommender.domain.errors import UserError


class Content(Enum):
    REVIEWS = auto()
    HOTELS = auto()
    NEITHER = auto()


def judge_content(sheet: Sheet) -> Content:
    judge_texts(sheet)
    sheet.has_only_scores = has_only_scores(sheet)
    judge_hotel(sheet)
    if is_listing(sheet):
        for field in TEXT_FIELDS:
            sheet.jobs.pop(field, None)
        return Content.HOTELS
    if not has_texts(sheet) and sheet.free("score", "stars", "title"):  # none of its guests wrote anything
        empty = [column for column in sheet.columns if not column.holds.values]
        sheet.give("text", [column for column in empty if column.meaning in TEXT_FIELDS])
    return Content.REVIEWS if has_reviews(sheet) else Content.NEITHER


def judge_listing(sheet: Sheet) -> Layout:
    sheet.notes.append("It lists hotels, and has no reviews.")
    sheet.give("hotel_id", [column for column in sheet.free("id") if column.is_plain])
    judge_places(sheet)
    if not (sheet.options.city or sheet.jobs.keys() & {"city", "address", "lat", "position"}):
        sheet.notes.append("It names no city: give --city if its hotels are all in one.")
    return _with_facts(sheet)


def judge_reviews(sheet: Sheet, listed: Sequence[KnownHotels]) -> Layout:
    known_hotels = judge_join(sheet, listed)
    if not known_hotels:
        _check_hotel(sheet)
    if not has_texts(sheet):
        sheet.notes.append("No column holds the guests' words, so it gives only scores.")
    judge_title(sheet)
    judge_more_texts(sheet)
    judge_guest(sheet)
    judge_places(sheet)
    has_foreign_trips = judge_trips(sheet)
    judge_site(sheet)
    judge_own_id(sheet)
    judge_score(sheet)
    scales, dating = judge_scales(sheet), judge_dates(sheet)
    return replace(
        _with_facts(sheet),
        known_hotels=known_hotels,
        dating=dating,
        scales=scales,
        has_foreign_trips=has_foreign_trips,
        has_replies_as_rows=may_have_replies_as_rows(sheet),
    )


def _check_hotel(sheet: Sheet) -> None:
    hotel_id = sheet.jobs.get("hotel_id")
    if "hotel" in sheet.jobs or ("url" in sheet.jobs and not sheet.options.hotel):
        return
    if sheet.options.hotel:
        if hotel_id and (count := len(hotel_id.holds.distinct)) > 1:
            sheet.doubts.append(f"{hotel_id} has {count:,} different ids, but --hotel makes them one hotel.")
    elif hotel_id and (hotel_id.is_plain or hotel_id.holds.variety < 1):
        sheet.doubts.append(
            f"It gives only the hotels' ids, in {hotel_id}, so they are named after those. "
            "Ingest it together with the file that names them or, for one hotel, give --hotel NAME."
        )
    elif not sheet.give("hotel", [column for column in sheet.columns if column.meaning == "hotel" and column.is_plain]):
        names = [f"Its column {column} may hold the reviewers' names. " for column in sheet.free("name")[:1]]
        raise NoHotelColumnError(
            f"{sheet.table.name} does not say which hotel each review is about. {''.join(names)}{sheet.listed} "
            "Name the column with --column hotel=NAME or, for a file about one hotel, give --hotel NAME --city CITY."
        )


def _with_facts(sheet: Sheet) -> Layout:
    judge_facts(sheet)
    judge_page(sheet)
    pricing = judge_prices(sheet)
    facilities = [sheet.jobs["facilities"], *sheet.more.get("facilities", ())] if "facilities" in sheet.jobs else []
    ticked = list(filter(is_ticked, facilities))
    texts = (*TEXT_FIELDS, "title", "tags")
    if joined := sheet.more.keys() - {*texts, "facilities"}:
        raise UserError(f"--column {min(joined)}= takes one column. Only texts and facilities can join several.")
    return Layout(
        columns={field: column.number for field, column in sheet.jobs.items()},
        more_texts={field: _numbers(sheet.more[field]) for field in texts if field in sheet.more},
        facility_lists=_numbers(column for column in facilities if column not in ticked),
        facility_ticks={column.heading.last_phrase.removeprefix("has "): column.number for column in ticked},
        totals_line=sheet.sample.totals_line,
        default_hotel=sheet.options.hotel if has_reviews(sheet) else None,
        default_city=sheet.options.city,
        pricing=pricing,
    )


def _numbers(columns: Iterable[Column]) -> tuple[int, ...]:
    return tuple(column.number for column in columns)
