"""Whether a table lists hotels, and which columns give their star class, photo and facilities."""

from ingest.sources.judging.guessing import NAMED, SURE
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import MOST, Kind
from ingest.sources.judging.scores import holds_scores
from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet
from ingest.sources.judging.texts import has_reviews, has_texts
from ingest.sources.listing_parsing import parse_stars
from ingest.sources.values import parse_tick

LABEL_WORDS = 3  # as in "Very good"
_FACTS = ("price", "class", "photo", "facilities")
_PLACES = ("address", "city", "district", "location", "lat", "position", "url", "hotel_id", "id", "stars")


def is_listing(sheet: Sheet) -> bool:
    """It names each hotel about once, says something of it, and holds no guest's words."""
    names = sheet.jobs.get("hotel") or sheet.jobs.get("url")
    if names is None or sheet.has_only_scores or any(sheet.options.columns.get(field) for field in TEXT_FIELDS):
        return False
    has_facts = bool(sheet.free(*_FACTS)) or not sheet.jobs.keys().isdisjoint({"price", "stars", "photo", "facilities"})
    if any(column.is_plain for column in sheet.free("guest", "reply")) and not has_facts:
        return False
    if not has_texts(sheet):
        if any(column.holds.variation(sheet.hotels()) for column in sheet.free("score")) and names.holds.variety < MOST:
            return False
        has_empty_text = any(column.meaning == "text" and not column.holds.values for column in sheet.columns)
        return has_facts or (not has_empty_text and (bool(sheet.free(*_PLACES)) or "url" in sheet.jobs))
    texts = [sheet.jobs[field] for field in TEXT_FIELDS if field in sheet.jobs]
    if names.holds.variety < 0.9 or len(names.holds.values) < 2 or any(c.is_plain for c in sheet.free("guest")):
        return False
    is_described = all(column.meaning == "description" or not column.is_plain for column in texts)
    is_labelled = all(column.holds.words <= LABEL_WORDS for column in texts)
    if has_facts:
        return is_described or (is_labelled and not sheet.free("date"))
    return all(column.meaning == "description" for column in texts) and not sheet.free("date")


def has_only_scores(sheet: Sheet) -> bool:
    """Without any text, scores are guests' if they vary within a hotel, or if the file is about a single one."""
    scores = [column for column in sheet.free("score", "stars") if column.sureness > SURE and holds_scores(column)]
    if has_texts(sheet) or not scores or any(column.is_plain for column in sheet.free("price", "facilities")):
        return False
    is_signed = any(column.sureness > NAMED for column in sheet.free("guest", "date", "stay_date"))
    if hotels := [column for column in sheet.free("hotel", "hotel_id") if column.sureness > SURE]:
        is_repeated = hotels[0].holds.variety < MOST
        varies = any(column.holds.variation(hotels[0].holds.cells) for column in scores)
        return is_repeated and varies and (is_signed or not sheet.free("address", "lat", "position", "city"))
    return is_signed and bool(sheet.options.hotel) and not sheet.free("address", "lat", "position")


def judge_facts(sheet: Sheet) -> None:
    classes = [column for column in hotels_own(sheet, "class", "stars") if column.holds.share(_is_stars_or_none) > MOST]
    sheet.give("stars", [column for column in classes if column.meaning == "class" or _is_class(sheet, column)])
    photos = [column for column in hotels_own(sheet, "photo", "url") if _holds_photos(column)]
    sheet.give("photo", [column for column in photos if _may_be_hotels(sheet, column)])
    if sheet.is_open("facilities"):
        lists = [column for column in hotels_own(sheet, "facilities") if column.holds.kind in (Kind.WORDS, Kind.PROSE)]
        for column in lists + (_ticks(sheet) if not has_reviews(sheet) else []):
            sheet.add("facilities", column)


def hotels_own(sheet: Sheet, *meanings: str) -> list[Column]:
    """Among reviews, a price or a photo that varies within a hotel is a guest's."""
    sure = [column for column in sheet.free(*meanings) if column.sureness > SURE]
    sure = [column for column in sure if column.heading.whose not in (Whose.GUEST, Whose.REVIEW)]
    if not has_reviews(sheet):
        return sure
    return [column for column in sure if sheet.is_about_hotels(column) or column.heading.whose is Whose.HOTEL]


def is_ticked(column: Column) -> bool:
    return column.holds.share(lambda value: parse_tick(value) is not None) == 1


def _is_class(sheet: Sheet, column: Column) -> bool:
    """Yelp's stars are its reviewers' average, and stand beside the number of reviews with no other score."""
    if has_reviews(sheet):
        return column in sheet.left_out or "score" in sheet.jobs
    counts_reviews = any({"review", "reviews"} & set(other.heading.words) for other in sheet.free("count"))
    has_halves = any(value.endswith(".5") for value in column.holds.distinct)
    return not (counts_reviews and has_halves and not sheet.free("score", "average"))


def _holds_photos(column: Column) -> bool:
    def is_image(address: str) -> bool:
        return address.lower().partition("?")[0].endswith((".jpg", ".jpeg", ".png", ".webp"))

    is_a_person = {"avatar", "host", "owner"} & set(column.heading.words)
    return not is_a_person and (column.meaning == "photo" or column.holds.share(is_image) > MOST)


def _may_be_hotels(sheet: Sheet, column: Column) -> bool:
    return not has_reviews(sheet) or column.heading.whose is Whose.HOTEL or column.holds.variation(sheet.hotels()) == 0


def _ticks(sheet: Sheet) -> list[Column]:
    """Columns of yes and no, each named after a facility."""
    ticked = [column for column in sheet.free() if is_ticked(column) and column.heading.words]
    ticked = [column for column in ticked if {"is", "host"}.isdisjoint(column.heading.words)]
    return [column for column in ticked if column.holds.kind is Kind.TICK or _is_ones_and_zeros(column)]


def _is_ones_and_zeros(column: Column) -> bool:
    return not column.is_plain and len(column.holds.values) > 2 and {"0", "1"} == set(column.holds.distinct)


def _is_stars_or_none(value: str) -> bool:
    return bool(parse_stars(value)) or value in ("0", "0.0")
