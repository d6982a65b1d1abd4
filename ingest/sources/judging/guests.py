"""Which columns say who wrote a review, on what trip, on which site and under what id."""

import re
from statistics import fmean

from ingest.sources.judging.guessing import SURE, VALUES_SAY
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.pages import site_name
from ingest.sources.trips import TripParser, is_english_trip
from ingest.sources.values import is_missing, plain

SMALLEST_ID = 100  # a site's ids are larger; smaller ones number the rows
FEW_SITES = 30

_NUMBERED = re.compile(r"(\D*)(\d{1,18})")


def judge_guest(sheet: Sheet) -> None:
    names = [column for column in _sure(sheet, "guest", "name") if column.holds.kind not in (Kind.TICK, Kind.OBJECT)]
    names = [column for column in names if not _is_googles_id(column)]
    named = [column for column in names if column.is_plain and column.meaning == "guest"]
    named.sort(key=lambda column: column.heading.whose is not Whose.GUEST)
    # One name on every row would be counted as a flood.
    sheet.give("guest", named or [column for column in names if column.holds.variety > 0.5])


def judge_trips(sheet: Sheet) -> bool:
    """Gives whether travellers are described in other words than the usual English ones."""
    countries = sorted(_sure(sheet, "nationality"), key=lambda column: not _is_country(column))
    sheet.give("nationality", countries)
    for field in ("tags", "room"):
        sheet.give(field, [column for column in _sure(sheet, field) if column.holds.kind in (Kind.WORDS, Kind.PROSE)])
    for field in ("party", "purpose"):
        sheet.give(field, [column for column in sheet.free(field) if column.is_plain or _names_travellers(column)])
    if "party" in sheet.jobs:  # "Trip type" beside "Travel group"
        sheet.give("purpose", [column for column in sheet.free("party") if _names_travellers(column)])
    described = [sheet.jobs[field] for field in ("party", "purpose", "tags") if field in sheet.jobs]
    return any(column.holds.values and column.holds.share(is_english_trip) < 0.7 for column in described)


def judge_site(sheet: Sheet) -> None:
    sites = [column for column in sheet.free("site") if column.sureness > SURE + VALUES_SAY]
    sites = [column for column in sites if len(column.holds.distinct) <= FEW_SITES]
    pages = [column for column in sheet.columns if column.meaning == "url" and column.holds.kind is Kind.URL]
    pages = [column for column in pages if 1 < len(set(map(site_name, column.holds.distinct))) < _few(column)]
    sheet.give("site", sites or pages)


def judge_own_id(sheet: Sheet) -> None:
    ids = [column for column in _sure(sheet, "id") if not _numbers_the_rows(column)]
    ids += filter(_is_googles_id, sheet.free())
    if sheet.is_open("id"):
        sheet.give("id", [column for column in ids[:2] if _is_one_for_each_review(sheet, column)])


def _is_googles_id(column: Column) -> bool:
    return column.holds.kind is Kind.CODE and "/reviews/" in column.holds.values[0]


def _few(column: Column) -> float:
    """Fewer than if each hotel had a site of its own."""
    return min(FEW_SITES, len(column.holds.distinct))


def _sure(sheet: Sheet, *meanings: str) -> list[Column]:
    return [column for column in sheet.free(*meanings) if column.sureness > SURE]


def _is_country(column: Column) -> bool:
    return not {"country", "nationality"}.isdisjoint(column.heading.words)


def _names_travellers(column: Column) -> bool:
    parse = TripParser(is_translated=True).parse
    trips = (parse("", value, "", "") for value in column.holds.some(8))
    return fmean(bool(trip.party or trip.purpose) for trip in trips) > 1 / 3


def _numbers_the_rows(column: Column) -> bool:
    """Another file would give the same numbers to other reviews."""
    found = [numbered for value in column.holds.values if (numbered := _NUMBERED.fullmatch(value))]
    if len(found) < len(column.holds.values) or len({numbered[1] for numbered in found}) > 1:
        return False
    smallest = min(int(numbered[2]) for numbered in found)
    return smallest <= 1 and len(found) >= 10 if found[0][1] else smallest < SMALLEST_ID


def _is_one_for_each_review(sheet: Sheet, column: Column) -> bool:
    """A row may come twice, but two different reviews never share an id."""
    told_by = [sheet.jobs[field].number for field in ("liked", "disliked", "text", "guest") if field in sheet.jobs]
    site, seen = sheet.jobs.get("site"), dict[int, int]()
    for row in sheet.all_rows():
        if not is_missing(own_id := plain(row.cells[column.number])):
            content = hash(tuple(plain(row.cells[number]) for number in told_by))
            if seen.setdefault(hash((site and site_name(plain(row.cells[site.number])), own_id)), content) != content:
                return False
    return column.holds.variety > 0.4
