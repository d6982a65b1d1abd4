"""Which columns say what hotel a row is about."""

import re
from itertools import groupby

from ingest.sources.judging.guessing import NAMED, share_like
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import MOST, Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.texts import has_reviews
from ingest.sources.pages import hotel_page, site_name

_HOTEL_WORD = re.compile(
    r"tel\b|\b(inn|resort|lodge|suites?|house|palace|plaza|apartments?|villa|b&b|pousada|pension|albergo|hostal|ryokan)\b|тель|酒店|饭店|ホテル|旅館|호텔",
    re.I,
)


def judge_hotel(sheet: Sheet) -> None:
    pages = [column for column in sheet.free() if column.holds.share(hotel_page) >= MOST]
    sheet.give("url", sorted(pages, key=lambda column: -column.holds.share(_is_hotels_own_page)))
    sheet.give("hotel_id", [column for column in sheet.free("hotel_id") if column.sureness > NAMED])
    sheet.give("hotel", [column for column in sheet.free("hotel") if _is_plainly_hotels(column)])
    doubtful = sheet.free("hotel", "name", "title", "guest", "location", "unknown")
    doubtful += [column for column in sheet.free() if not column.is_plain and not _holds_rooms(column)]
    doubtful = [column for column in doubtful if column.holds.kind in (Kind.WORDS, Kind.PROSE)]
    likely = [column for column in doubtful if _names_hotels(sheet, column)]
    sheet.give("hotel", sorted(likely, key=lambda column: (_sounds_like_hotels(column) < 0.3, not column.is_plain)))
    is_unnamed = sheet.is_open("hotel") and not (sheet.options.hotel or sheet.jobs.keys() & {"url", "hotel_id"})
    runs = [column for column in doubtful if is_unnamed and has_reviews(sheet) and _holds_runs_of_names(column)]
    if runs and sheet.give("hotel", runs):
        sheet.doubts.append(f"{runs[0]} was taken for the hotel. If not, give --column hotel=NAME or --hotel NAME.")


def judge_page(sheet: Sheet) -> None:
    """An address on any other site counts when each hotel has its own."""
    hotels = len(set(sheet.hotels()))

    def is_hotels_own(column: Column) -> bool:
        is_one_each = sheet.is_about_hotels(column) and column.holds.variety * len(column.holds.values) >= hotels / 4
        is_shown = column.heading.whose is Whose.HOTEL or not has_reviews(sheet) or column.holds.variety < 1
        is_map = column.holds.share(lambda address: site_name(address) == "google") > 0.5
        return is_one_each and is_shown and not is_map and column.heading.whose is not Whose.REVIEW

    if "hotel" in sheet.jobs:
        sheet.give("url", [column for column in sheet.free("url") if is_hotels_own(column)])


def _is_plainly_hotels(column: Column) -> bool:
    """A column called "hotel" may also hold a yes or a no, or an object with the name inside."""
    return column.is_plain and column.holds.kind not in (Kind.TICK, Kind.OBJECT)


def _names_hotels(sheet: Sheet, column: Column) -> bool:
    """A bare "name" is the hotel's in some exports and the reviewer's in others, and so is a "title"."""
    sound, names, rows = _sounds_like_hotels(column), len(column.holds.distinct), len(column.holds.values)
    is_repeated = names <= rows / 2
    if column.heading.whose in (Whose.GUEST, Whose.REVIEW) or column.holds.words > 12:
        return False
    if column.holds.share(lambda value: value.lower() in ("hotel", "resort", "hostel", "apartment")) > 0.5:
        return False  # their kinds
    if column.meaning not in ("hotel", "name", "title"):
        is_address = column.holds.share(lambda value: "," in value) > 0.5
        return not (column.is_plain or is_address) and sound >= 0.5 and (is_repeated or not has_reviews(sheet))
    if not has_reviews(sheet):
        return True
    places = _count_places(sheet)
    if column.meaning == "title":  # many a review is headed "Great hotel"
        return names <= 1.5 * places and (is_repeated or sound > 0.5) if places else sound >= 0.3 and is_repeated
    if places:
        return names <= 1.5 * places or sound >= 0.3
    if sheet.options.hotel:
        return sound > 0.5
    return bool(sheet.free("guest")) or sound >= 0.3 or names <= rows / (2 if column.meaning == "hotel" else 3)


def _holds_rooms(column: Column) -> bool:
    """A "Garden Suite" sounds like a hotel."""
    return column.meaning == "room" and share_like(column.holds, "room") >= share_like(column.holds, "hotel")


def _holds_runs_of_names(column: Column) -> bool:
    """A scraper takes one hotel after another, so their names come in runs, as no guest's or room's do."""
    holds = column.holds
    is_in_runs = len(list(groupby(holds.cells))) == len(holds.distinct) and holds.variety <= 0.5
    is_name = 2 <= holds.words <= 12 and holds.share(lambda value: value[0].islower() or value[0].isdigit()) < 0.3
    others = ("room", "party", "purpose", "city", "country", "address", "site", "tags", "other", "description")
    return is_in_runs and is_name and column.sureness < NAMED and share_like(holds, *others) < 0.5


def _count_places(sheet: Sheet) -> int:
    columns = [column.holds.cells for column in sheet.free("address", "lat", "position")]
    pages = [page.key if (page := hotel_page(address)) else "" for address in sheet.cells("url")]
    return len({place for place in zip(pages, sheet.cells("hotel_id"), *columns, strict=True) if any(place)})


def _sounds_like_hotels(column: Column) -> float:
    names = column.holds.distinct
    return sum(bool(_HOTEL_WORD.search(name)) for name in names) / len(names)


def _is_hotels_own_page(address: str) -> bool:
    page = hotel_page(address)
    return bool(page and page.is_hotels_own)
