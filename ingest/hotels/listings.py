"""Which known hotel each listed one is. A wrong price is worse than none, so a doubt attaches nothing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ingest.hotels.cities import City
from ingest.hotels.descriptions import Description
from ingest.hotels.matches import Descriptions, Match
from ingest.hotels.nearness import Nearness, nearness
from ingest.hotels.spelling import Likeness

# For a list that does not say where its hotels are. Some names turn up in every city, so a few matches prove nothing.
KNOWN_SHARE = 0.1  # of its hotels
HOME_MATCHES, HOME_SHARE = 5, 0.8


@dataclass(frozen=True)
class ListingTally:
    """What became of the hotels that a run's files listed without reviews. Rows that repeat one count once."""

    matched: int = 0
    priced: int = 0  # of those matched
    kept: int = 0  # for when their reviews come
    doubtful: int = 0  # like a known hotel, but not surely it


class Attachment(NamedTuple):
    hotel_id: int | None = None
    doubted_id: int | None = None


@dataclass(frozen=True)
class KnownHotels:
    matches: Callable[[Description], list[Match]]  # strongest first
    descriptions: Mapping[int, Descriptions]  # of the hotels that it has matched


def attach(listed: Mapping[int, Description], known: KnownHotels, settled: Mapping[int, int]) -> dict[int, Attachment]:
    """For the hotels of one listing, by their records' ids. `settled` has the hotels that the operator chose."""
    matches = {key: known.matches(description) for key, description in listed.items()}
    placeless = [key for key, description in listed.items() if not description.city.is_known]
    homes = Counter(_first(known, match.hotel_id).city for key in placeless if (match := _only_sure(matches[key])))
    is_of_elsewhere = homes.total() < KNOWN_SHARE * len(placeless)
    if not is_of_elsewhere and (home := _home(homes)):
        listed = {**listed, **{key: replace(listed[key], city=home) for key in placeless}}
        matches |= {key: known.matches(listed[key]) for key in placeless}

    districts = {description.district_words for description in listed.values() if description.district_words}
    claims: dict[int, dict[int, Match]] = defaultdict(dict)
    for key, description in listed.items():
        if key in settled or not (match := _only_sure(matches[key])):
            continue
        is_a_guess = is_of_elsewhere and not description.city.is_known and match.strength.nearness <= Nearness.OPEN
        if not is_a_guess and not _is_in_another_district(match, known, districts):
            claims[match.hotel_id][key] = match
    attached = {key: hotel_id for hotel_id, rivals in claims.items() for key in _winners(rivals, listed)}
    attached |= {key: settled[key] for key in listed if key in settled}
    taken = set(attached.values())
    return {key: Attachment(attached[key]) if key in attached else _doubt(matches[key], taken) for key in listed}


def _home(cities: Counter[City]) -> City | None:
    """The city that a list is of, going by the hotels that it surely names."""
    enough = max(HOME_MATCHES, HOME_SHARE * cities.total())
    return next((city for city, matches in cities.items() if matches >= enough), None)


def _first(known: KnownHotels, hotel_id: int) -> Description:
    return next(iter(known.descriptions[hotel_id]))


def _only_sure(matches: list[Match]) -> Match | None:
    is_tied = len(matches) > 1 and matches[0].strength == matches[1].strength
    return matches[0] if matches and matches[0].strength.is_sure and not is_tied else None


def _is_in_another_district(match: Match, known: KnownHotels, districts: set[frozenset[str]]) -> bool:
    """Its address names not the listed district, but another that the same listing uses."""
    if match.strength.nearness != Nearness.UNCONFIRMED:
        return False
    return any(district <= hotel.place_words for hotel in known.descriptions[match.hotel_id] for district in districts)


def _winners(rivals: Mapping[int, Match], listed: Mapping[int, Description]) -> list[int]:
    """Of the rows that claim one hotel, the strongest. If those are different hotels, none."""
    strongest = max(match.strength for match in rivals.values())
    keys = [key for key, match in rivals.items() if match.strength == strongest]
    return keys if all(_are_one(listed[keys[0]], listed[key]) for key in keys[1:]) else []


def _are_one(one: Description, other: Description) -> bool:
    if one.page_key and other.page_key:
        return one.page_key == other.page_key
    return one.spelt.likeness(other.spelt) == Likeness.SAME and nearness(one, [other]) >= Nearness.OPEN


def _doubt(matches: list[Match], taken: set[int]) -> Attachment:
    """A hotel that another row surely is leaves no doubt."""
    return Attachment(doubted_id=next((match.hotel_id for match in matches if match.hotel_id not in taken), None))
