"""Which columns say where the hotel is, and which say where its guests live."""

from collections import Counter
from typing import TYPE_CHECKING

from ingest.sources.judging.guessing import SURE
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import MOST, Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.texts import has_texts
from ingest.sources.values import parse_degrees, parse_pair
from recommender.domain.geometry import point

if TYPE_CHECKING:
    from ingest.hotels.gazetteer import Gazetteer

FAR_KM = 500
POSITIONS_CHECKED = 30
CHAIN = 10  # cities in which hotels of one name may well be
_MARKS = ("hotel_id", "url", "lat", "position", "address", "city")


def judge_places(sheet: Sheet) -> None:
    for field in ("lat", "lng"):
        sheet.give(field, [column for column in sheet.free(field) if column.sureness > SURE])
    if "lat" not in sheet.jobs:
        sheet.give("position", [column for column in sheet.free("position") if sheet.is_about_hotels(column)])
    for field in ("address", "postcode", "city", "district", "region", "country"):
        sheet.give(field, _hotels_own(sheet, field))
    for column in _hotels_own(sheet, "location")[:1]:
        _take_location(sheet, column)
    if "position" in sheet.jobs and "position" not in sheet.options.columns and _is_far_from_towns(sheet):
        column = sheet.jobs.pop("position")
        sheet.doubts.append(
            f"The positions in {column} are far from the hotels' towns, so they were not read. "
            f"To read them, give {column.option('position')}."
        )


def _hotels_own(sheet: Sheet, meaning: str) -> list[Column]:
    """Those that are the guests' get that job on the way."""
    found = []
    for column in sheet.free(meaning) if sheet.is_open(meaning) else ():
        if column.holds.kind in (Kind.OBJECT, Kind.TICK) or column.sureness < SURE:
            continue
        if meaning == "location" and column.holds.kind is Kind.NUMBER:
            continue
        if not _is_guests(sheet, column):
            found.append(column)
            continue
        sheet.left_out[column] = "the guest's, since it varies within a hotel"
        if meaning in ("country", "location") and not sheet.free("nationality"):
            sheet.give("nationality", [column])
        if meaning in ("city", "country", "address") and "hotel" in sheet.jobs:
            sheet.doubts.append(
                f"{column} varies within a hotel, so it was taken for the guest's. "
                f"If it tells hotels of one name apart, give {column.option(meaning)}."
            )
    return found


def _is_guests(sheet: Sheet, column: Column) -> bool:
    if column.heading.whose is Whose.HOTEL or not has_texts(sheet):
        return False
    if sheet.is_about_hotels(column):
        return False
    if "hotel" not in sheet.jobs:
        return True
    # Namesakes differ in something else that is the hotel's own, too.
    marks = [sheet.cells(field) for field in _MARKS if field in sheet.jobs]
    marks += [average.holds.cells for average in sheet.free("average")]
    if marks:
        return (column.holds.variation(list(zip(sheet.hotels(), *marks, strict=True))) or 0) > 0.2
    if column.meaning == "address":
        return False
    places = Counter(hotel for hotel, place in set(zip(sheet.hotels(), column.holds.cells, strict=True)) if place)
    extra = places.total() - len(places)
    return "guest" in sheet.jobs or extra >= (CHAIN * len(places) if column.meaning == "city" else 2)


def _take_location(sheet: Sheet, column: Column) -> None:
    """It is an address, a town or a part of one."""
    if column.holds.share(lambda value: "," in value or any(map(str.isdigit, value))) > 0.5:
        sheet.give("address", [column])
    elif sheet.options.city or "city" in sheet.jobs or column.holds.share(_is_a_city) <= 0.5:
        sheet.give("district", [column])
    else:
        sheet.give("city", [column])


def _is_a_city(name: str) -> bool:
    """Islington is a town to GeoNames, but lies in a larger one."""
    town = _gazetteer().named(name, None, None, None)
    return bool(town and _gazetteer().largest_near(town.position) == town)


def _is_far_from_towns(sheet: Sheet) -> bool:
    """Positions that a scraper looked up by itself can all be on another continent."""
    verdicts = []
    rows = [row for row in zip(*map(sheet.cells, ("position", "address", "city")), strict=True) if row[0]]
    for written, address, city in rows[:POSITIONS_CHECKED]:
        lat, lng = parse_pair(written) or ("", "")
        position, place = point(parse_degrees(lat, 90), parse_degrees(lng, 180)), f"{address} {city}"
        town = _gazetteer().in_address(place, position, None) or _gazetteer().in_address(place, None, None)
        if position and town:
            verdicts.append(not position.is_within(FAR_KM, town.position))
    return sum(verdicts) > MOST * len(verdicts)


def _gazetteer() -> "Gazetteer":
    from ingest.hotels.gazetteer import gazetteer

    return gazetteer()
