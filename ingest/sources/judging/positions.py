"""Which columns give the hotel's coordinates, and whether they can be believed."""

import re
from itertools import pairwise

from ingest.hotels.gazetteer import gazetteer
from ingest.sources.judging.profiles import MOST
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.values import parse_degrees, parse_pair
from recommender.domain.geometry import point

FAR_KM = 500
POSITIONS_CHECKED = 30
_FINE = re.compile(r"-?\d{1,3}[.,]\d{3,}")


def judge_positions(sheet: Sheet) -> None:
    for field in ("lat", "lng"):
        sheet.give(field, [column for column in sheet.free(field) if column.is_plain])
    if sheet.is_open("lat") and sheet.is_open("lng"):
        _find_coordinates(sheet)
    if "lat" not in sheet.jobs:
        sheet.give("position", [column for column in sheet.free("position") if sheet.is_about_hotels(column)])


def check_positions(sheet: Sheet) -> None:
    if "position" in sheet.jobs and "position" not in sheet.options.columns and _is_far_from_towns(sheet):
        column = sheet.jobs.pop("position")
        sheet.doubts.append(
            f"The positions in {column} are far from the hotels' towns, so they were not read. "
            f"To read them, give {column.option('position')}."
        )


def _find_coordinates(sheet: Sheet) -> None:
    """Two neighbours that hold fine degrees. The model cannot tell one's heading from the other's."""

    def holds_degrees(column: Column, limit: int) -> bool:
        is_fine = column.holds.share(lambda value: _FINE.fullmatch(value) and parse_degrees(value, limit)) > MOST
        return is_fine and not column.is_plain and sheet.is_about_hotels(column)

    for first, second in pairwise(sheet.free()):
        lat, lng = (first, second) if holds_degrees(first, 90) else (second, first)
        if holds_degrees(lat, 90) and holds_degrees(lng, 180) and _are_near_towns(lat, lng):
            sheet.jobs |= {"lat": lat, "lng": lng}
            sheet.doubts.append(
                f"{lat} was taken for the latitude, and {lng} for the longitude. "
                f"If it is the other way round, give {lng.option('lat')} {lat.option('lng')}."
            )
            return


def _are_near_towns(lat: Column, lng: Column) -> bool:
    """Two averages of scores are both under 10."""
    pairs = list(dict.fromkeys(zip(lat.holds.cells, lng.holds.cells, strict=True)))[:POSITIONS_CHECKED]
    positions = [point(parse_degrees(north, 90), parse_degrees(east, 180)) for north, east in pairs]
    likely = [position for position in positions if position and max(map(abs, position)) > 10]
    return sum(bool(gazetteer().largest_near(position)) for position in likely) > len(pairs) / 2


def _is_far_from_towns(sheet: Sheet) -> bool:
    """Positions that a scraper looked up by itself can all be on another continent."""
    verdicts = []
    rows = [row for row in zip(*map(sheet.cells, ("position", "address", "city")), strict=True) if row[0]]
    for written, address, city in rows[:POSITIONS_CHECKED]:
        lat, lng = parse_pair(written) or ("", "")
        position, place = point(parse_degrees(lat, 90), parse_degrees(lng, 180)), f"{address} {city}"
        town = gazetteer().in_address(place, position, None) or gazetteer().in_address(place, None, None)
        if position and town:
            verdicts.append(not position.is_within(FAR_KM, town.position))
    return sum(verdicts) > MOST * len(verdicts)
