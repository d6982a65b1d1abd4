"""Filling in a search from its words. A control that the traveller set wins over them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from recommender.directory.cities import City, all_cities, find_city
from recommender.directory.named_places import KnownPlace
from recommender.domain.reviews import TRAVELLERS
from recommender.search.answers import Reading, ReadPlace, WishFacts
from recommender.search.request import Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.reading import RequestReading, read_request
from recommender.wishes.wish import Wish, parse_wants


@dataclass(frozen=True)
class WordedSearch:
    search: Search  # with the place and the party that the words add
    wishes: list[Wish]  # of both the words and the controls
    reading: Reading | None


def with_words(data: Snapshot, asked: Search) -> WordedSearch:
    chosen = parse_wants(data, asked.want, asked.must)
    city_name = asked.city or asked.default_city
    city = find_city(data, city_name) if city_name and not asked.near else None
    reading = read_request(data, asked.words, city.id if city else None)
    search = replace(asked, city=asked.city if asked.near else city_name, party=asked.party or reading.party)
    place = reading.place if reading.place and _may_move(asked, city, reading.place) else None
    if place and place.kind == "city" and place.city_id:
        search = replace(search, city=all_cities(data)[place.city_id].label)
    elif place:
        search = replace(search, city=None, near=place.position)
    shown = _shown(reading, asked, is_place_used=place is not None) if asked.words.strip() else None
    return WordedSearch(search, list((reading.wishes | chosen).values()), shown)


def _may_move(asked: Search, city: City | None, place: KnownPlace) -> bool:
    """Words may narrow a chosen city to a part of it."""
    return asked.near is None and (asked.city is None or (city is not None and city.id == place.city_id))


def _shown(reading: RequestReading, asked: Search, is_place_used: bool) -> Reading:
    return Reading(
        understood=list(map(WishFacts.of, reading.wishes.values())),
        ignored=[wish.label for wish in reading.rejected],
        not_understood=reading.not_understood,
        unsure=[WishFacts.of(read.wish) for read in reading.unsure],
        search_words=reading.search_words,
        place=ReadPlace.of(reading.place, is_place_used) if reading.place else None,
        unknown_places=reading.unknown_places,
        party=reading.party,
        max_price=reading.max_price,
        problem=reading.problem,
        notes=list(_notes(reading, asked, is_place_used)),
    )


def _notes(reading: RequestReading, asked: Search, is_place_used: bool) -> Iterator[str]:
    if reading.problem:
        yield f"Your words were not read. {reading.problem}"
    if place := reading.place:
        where = f"in {place.name}" if place.kind in ("city", "town") else f"near {place.name}, {place.within}"
        yield f"Your words ask for hotels {where}{'.' if is_place_used else ', but the place that you chose wins.'}"
    for said in reading.unknown_places:
        yield f"We do not know where “{said}” is, so it was left out."
    if reading.party and asked.party is None:
        yield f"Reviews by {TRAVELLERS[reading.party].lower()} count for more."
    if reading.max_price:
        yield f"You gave a ceiling of {reading.max_price:,} a night. No prices are known yet, so it filters nothing."
