"""Whether a description is of a known hotel: the less alike the names, the closer the places must be."""

from collections.abc import Mapping
from typing import NamedTuple

from ingest.hotels.descriptions import Description
from ingest.hotels.nearness import Nearness, nearness
from ingest.hotels.spelling import Likeness

Descriptions = Mapping[Description, int]  # of one hotel, each with the first source that gave it


class _Needs(NamedTuple):
    """How near a hotel of some likeness must be."""

    to_be_sure: Nearness | None
    to_be_doubted: Nearness


_ACROSS_FILES = {
    Likeness.SAME: _Needs(Nearness.UNCONFIRMED, Nearness.AT_ODDS),
    Likeness.PLAIN: _Needs(Nearness.OPEN, Nearness.AT_ODDS),
    Likeness.VARIANT: _Needs(Nearness.DISTRICT, Nearness.AT_ODDS),
    Likeness.RESPELT: _Needs(Nearness.DOOR, Nearness.UNCONFIRMED),
    Likeness.SIMILAR: _Needs(None, Nearness.OPEN),
}
# A site has one name for each hotel, so there a small difference means more.
_WITHIN_A_FILE = {
    Likeness.SAME: _Needs(Nearness.UNCONFIRMED, Nearness.AT_ODDS),
    Likeness.PLAIN: _Needs(Nearness.DOOR, Nearness.UNCONFIRMED),
    Likeness.VARIANT: _Needs(None, Nearness.OPEN),
    Likeness.RESPELT: _Needs(None, Nearness.OPEN),
    Likeness.SIMILAR: _Needs(None, Nearness.DOOR),
}


class Strength(NamedTuple):
    """Of two matches, the greater wins."""

    is_sure: bool
    is_same_page: bool
    is_same_door: bool
    likeness: Likeness
    nearness: Nearness


class Match(NamedTuple):
    hotel_id: int
    strength: Strength


def match_strength(new: Description, source_id: int, known: Descriptions) -> Strength | None:
    """None where there is no reason to think them one hotel."""
    pages = {other.page_key for other in known if _site(other) == _site(new)} if new.page_key else set()
    if new.page_key in pages:
        return Strength(True, True, True, Likeness.SAME, Nearness.DOOR)
    alike = {other: likeness for other in known if (likeness := new.spelt.likeness(other.spelt))}
    if not alike:
        return None
    near, found = nearness(new, known), []
    if pages and near != Nearness.DOOR:
        return None  # a site has one page for each hotel
    for other, likeness in alike.items():
        is_same_file = known[other] == source_id
        needs = (_WITHIN_A_FILE if is_same_file else _ACROSS_FILES)[likeness]
        is_pinned_elsewhere = is_same_file and bool(new.position and other.position) and near == Nearness.DISTRICT
        is_sure = needs.to_be_sure is not None and near >= needs.to_be_sure and not pages and not is_pinned_elsewhere
        if near >= needs.to_be_doubted:
            found.append(Strength(is_sure, False, near == Nearness.DOOR, likeness, near))
    return max(found, default=None)


def _site(description: Description) -> str:
    return (description.page_key or "").partition(":")[0]
