"""What two descriptions' places say about their being one hotel."""

from collections.abc import Collection
from enum import IntEnum

from ingest.hotels.addresses import Address
from ingest.hotels.descriptions import Description

SAME_BUILDING_KM = 0.15
SAME_QUARTER_KM = 0.5  # two sites' pins for one hotel can be this far apart
DOUBTFUL_KM = 1.0
DISTRICT_KM = 15  # from its city's centre


class Nearness(IntEnum):
    APART = 0
    AT_ODDS = 1  # close, but not as one hotel would be: another number in the street
    UNCONFIRMED = 2  # one names a district that the other's address does not
    OPEN = 3  # nothing speaks either way
    NEXT_DOOR = 4  # on one spot, under two addresses
    DISTRICT = 5
    DOOR = 6


# Among all that is known of one hotel, a record that says little must not outvote one that says more.
_MOST_TELLING = [
    Nearness.DOOR,
    Nearness.NEXT_DOOR,
    Nearness.APART,
    Nearness.AT_ODDS,
    Nearness.DISTRICT,
    Nearness.UNCONFIRMED,
    Nearness.OPEN,
]


def nearness(new: Description, known: Collection[Description]) -> Nearness:
    """To one hotel, by all its descriptions. After a merge they may be in two cities."""
    found = {other: _nearness(new, other) for other in known}
    if new.city.is_known and any(other.city is new.city for other in known):
        found = {other: near for other, near in found.items() if other.city is new.city or near != Nearness.APART}
    return min(found.values(), key=_MOST_TELLING.index)


def _nearness(one: Description, other: Description) -> Nearness:
    km = one.position.km_to(other.position) if one.position and other.position else None
    if km is not None and km <= SAME_BUILDING_KM:
        return Nearness.DOOR if _by_what_is_written(one, other) > Nearness.AT_ODDS else Nearness.NEXT_DOOR
    if _are_in_other_towns(one, other):
        return Nearness.APART
    written = _by_what_is_written(one, other)
    if km is None or written in (Nearness.DOOR, Nearness.APART):
        return written  # coordinates are more often wrong than an address is
    if km > DOUBTFUL_KM:
        return Nearness.APART
    return Nearness.DISTRICT if km <= SAME_QUARTER_KM and written != Nearness.AT_ODDS else Nearness.AT_ODDS


def _are_in_other_towns(one: Description, other: Description) -> bool:
    if one.country and other.country and one.country != other.country:
        return True
    if one.city is other.city or not (one.city.is_known and other.city.is_known):
        return False
    return not (_is_district_of(one, other) or _is_district_of(other, one))


def _is_district_of(one: Description, other: Description) -> bool:
    """One file's city, such as Islington, can be a district in another's address."""
    if not (one.city.centre and other.city.centre and one.city.centre.is_within(DISTRICT_KM, other.city.centre)):
        return False
    return not one.city.spellings.isdisjoint(other.place_words)


def _by_what_is_written(one: Description, other: Description) -> Nearness:
    same_postcode = one.postcode == other.postcode if one.postcode and other.postcode else None
    if one.street_address and other.street_address:
        return _by_address(one.street_address, other.street_address, same_postcode)
    if same_postcode is not None:
        return Nearness.DISTRICT if same_postcode else Nearness.APART
    for named, placed in ((one, other), (other, one)):
        if named.district_words and named.district_words <= placed.place_words:
            return Nearness.DISTRICT
    if one.district_words and other.district_words:
        return Nearness.AT_ODDS
    if (one.district_words and other.street_address) or (other.district_words and one.street_address):
        return Nearness.UNCONFIRMED
    return Nearness.OPEN


def _by_address(one: Address, other: Address, same_postcode: bool | None) -> Nearness:
    if one.number and other.number:
        same_street, same_number = one.is_on_the_street_of(other), one.number == other.number
        if same_number and (same_street or same_postcode):
            return Nearness.DOOR
        may_be_one = same_postcode or (same_postcode is None and (same_street or same_number))
        return Nearness.AT_ODDS if may_be_one else Nearness.APART
    if one.contradicts(other) or same_postcode is False:
        return Nearness.APART
    if one.words <= other.words or other.words <= one.words or one.is_on_the_street_of(other):
        return Nearness.DISTRICT
    return Nearness.AT_ODDS
