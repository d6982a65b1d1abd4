"""Which columns say where the hotel is, and which say where its guests live."""

from collections import Counter

from ingest.hotels.gazetteer import gazetteer
from ingest.sources.judging.guessing import ALIKE, SURE, likeness_to
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.positions import check_positions, judge_positions
from ingest.sources.judging.profiles import MOST, Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.texts import has_reviews

CHAIN = 10  # cities in which hotels of one name may well be
_MARKS = ("hotel_id", "url", "lat", "position", "address", "city")


def judge_places(sheet: Sheet) -> None:
    judge_positions(sheet)
    if not sheet.free("address", "location"):
        sheet.give("address", [column for column in sheet.free() if _holds_addresses(sheet, column)])
    for field in ("address", "postcode", "city", "district", "region", "country"):
        sheet.give(field, _hotels_own(sheet, field))
    for column in _hotels_own(sheet, "location")[:1]:
        _take_location(sheet, column)
    check_positions(sheet)


def _holds_addresses(sheet: Sheet, column: Column) -> bool:
    if column.is_plain or column.holds.kind is not Kind.PROSE or not sheet.is_about_hotels(column):
        return False
    is_numbered = column.holds.words < 20 and column.holds.share(lambda value: any(map(str.isdigit, value))) > MOST
    return is_numbered and likeness_to("address", column.heading) > ALIKE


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
        if meaning in ("city", "country") and "hotel" in sheet.jobs:
            sheet.doubts.append(
                f"{column} varies within a hotel, so it was taken for the guest's. "
                f"If it tells hotels of one name apart, give {column.option(meaning)}."
            )
    return found


def _is_guests(sheet: Sheet, column: Column) -> bool:
    if column.heading.whose is Whose.HOTEL or not has_reviews(sheet) or sheet.is_about_hotels(column):
        return False
    if "hotel" not in sheet.jobs:
        return True
    if column.meaning == "address":
        return False
    # Namesakes differ in something else that is the hotel's own, too.
    marks = [sheet.cells(field) for field in _MARKS if field in sheet.jobs]
    marks += [average.holds.cells for average in sheet.free("average")]
    if marks:
        return (column.holds.variation(list(zip(sheet.hotels(), *marks, strict=True))) or 0) > 0.2
    places = Counter(hotel for hotel, place in set(zip(sheet.hotels(), column.holds.cells, strict=True)) if place)
    extra = places.total() - len(places)
    is_guess = not column.is_plain  # which must not split a hotel
    return "guest" in sheet.jobs or is_guess or extra >= (CHAIN * len(places) if column.meaning == "city" else 2)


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
    town = gazetteer().named(name, None, None, None)
    return bool(town and gazetteer().largest_near(town.position) == town)
