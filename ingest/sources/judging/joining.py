"""Whether a file of reviews names its hotels by their ids in another file."""

from collections.abc import Sequence

from ingest.sources.judging.profiles import Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.layout import KnownHotels


def judge_join(sheet: Sheet, listed: Sequence[KnownHotels]) -> KnownHotels | None:
    if sheet.options.hotel:
        return None
    keys = [sheet.jobs["hotel_id"]] if "hotel_id" in sheet.jobs else []
    if sheet.is_open("hotel_id") and "hotel" not in sheet.jobs:
        keys = [column for column in sheet.free() if column.meaning == "id" or column.holds.kind is Kind.CODE]
    if (name := sheet.jobs.get("hotel")) and name.holds.kind in (Kind.NUMBER, Kind.CODE):
        keys.append(name)  # "hotel" holds its id
    matches = [(key, hotels) for key in keys for hotels in listed if _matches(sheet, key, hotels)]
    if not matches:
        return None
    key, hotels = max(matches, key=lambda match: match[0].holds.share(match[1].by_id.__contains__))
    if sheet.jobs.get("hotel") is key:
        del sheet.jobs["hotel"]
    sheet.jobs["hotel_id"] = key
    sheet.notes.append(f"Its hotels are those of {hotels.file}, by the id in {key}.")
    return hotels


def _matches(sheet: Sheet, key: Column, hotels: KnownHotels) -> bool:
    """Two unrelated files may both number their hotels from 1, so names must agree where there are any."""
    names = sheet.cells("hotel") if sheet.jobs.get("hotel") is not key else [""] * len(key.holds.cells)
    pairs = zip(map(hotels.by_id.get, key.holds.cells), names, strict=True)
    rows = [(hotel, name) for hotel, name in pairs if hotel]
    return len(rows) > len(key.holds.values) / 2 and all(name in ("", hotel.name) for hotel, name in rows)
