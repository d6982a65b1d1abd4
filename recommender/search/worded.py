"""Filling in a search from its words. A control that the traveller set wins over them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from recommender.directory.cities import City, all_cities, find_city
from recommender.directory.named_places import KnownPlace
from recommender.directory.places import Place
from recommender.domain.errors import UserError
from recommender.domain.reviews import TRAVELLERS
from recommender.search.answers import Reading, ReadPlace, SaidWish
from recommender.search.request import Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.prices import Ceiling
from recommender.wishes.reading import RequestReading, read_request
from recommender.wishes.wish import Wish, parse_wants

# Each goes with its value, so that a drop does not outlive a change of words.
PLACE_PREFIX, PARTY_PREFIX, PRICE_PREFIX = "place:", "party:", "price:"


@dataclass(frozen=True)
class WordedSearch:
    search: Search  # with the place and the party that the words add
    wishes: list[Wish]  # of both the words and the controls
    reading: Reading | None
    ceiling: Ceiling | None  # that the words give, unless it is dropped or a control wins over it


def with_words(data: Snapshot, asked: Search) -> WordedSearch:
    chosen = list(parse_wants(data, asked.want, asked.must).values())
    city_name = asked.city or asked.default_city
    city = find_city(data, city_name) if city_name and not asked.near else None
    reading = read_request(data, asked.words, city.id if city else None)
    kept = _without_dropped(reading, asked)
    search = replace(asked, city=asked.city if asked.near else city_name, party=asked.party or kept.party)
    place = kept.place if kept.place and _may_move(asked, city, kept.place) else None
    if place and place.kind == "city" and place.city_id:
        search = replace(search, city=all_cities(data)[place.city_id].label)
    elif place:
        search = replace(search, city=None, near=place.position)
    elif not (search.city or search.near) and (reading.problem or reading.unknown_places):
        raise UserError(f"{next(_notes(reading, asked, False))} Give either a city or a position to search near.")
    shown = _shown(reading, asked, is_place_used=place is not None) if asked.words.strip() else None
    return WordedSearch(
        search, _overruled(kept.wishes.values(), chosen), shown, None if asked.max_price else kept.ceiling
    )


def price_part(amount: float) -> str:
    """As `drop` names it."""
    return f"{PRICE_PREFIX}{amount:.12g}"


def _without_dropped(reading: RequestReading, asked: Search) -> RequestReading:
    return replace(
        reading,
        sure=[read for read in reading.sure if read.wish.id not in asked.drop],
        place=reading.place if reading.place and PLACE_PREFIX + reading.place.name not in asked.drop else None,
        party=reading.party if reading.party and PARTY_PREFIX + reading.party not in asked.drop else None,
        ceiling=reading.ceiling if reading.ceiling and price_part(reading.ceiling.amount) not in asked.drop else None,
    )


def _may_move(asked: Search, city: City | None, place: KnownPlace) -> bool:
    """Words may narrow a chosen city to a part of it."""
    return asked.near is None and (asked.city is None or (city is not None and city.id == place.city_id))


def _overruled(read: Iterable[Wish], chosen: list[Wish]) -> list[Wish]:
    """A chosen wish takes the place of the one in the words, so that its chip stays where it was."""
    by_subject = {wish.subject: [wish] for wish in read}
    by_subject |= {wish.subject: [same for same in chosen if same.subject == wish.subject] for wish in chosen}
    return list(chain.from_iterable(by_subject.values()))


def _ids(reading: RequestReading) -> Iterator[str]:
    yield from reading.wishes
    if reading.place:
        yield PLACE_PREFIX + reading.place.name
    if reading.party:
        yield PARTY_PREFIX + reading.party
    if reading.ceiling:
        yield price_part(reading.ceiling.amount)


def _shown(reading: RequestReading, asked: Search, is_place_used: bool) -> Reading:
    return Reading(
        understood=list(map(SaidWish.of_read, reading.wanted)),
        rejected=list(map(SaidWish.of_read, reading.rejected)),
        ignored=[read.wish.label for read in reading.rejected],
        not_understood=reading.not_understood,
        unsure=list(map(SaidWish.of_read, reading.unsure)),
        search_words=reading.search_words,
        place=ReadPlace(**vars(Place.of(reading.place)), used=is_place_used) if reading.place else None,
        unknown_places=reading.unknown_places,
        party=reading.party,
        max_price=reading.max_price,
        currencies=sorted(reading.ceiling.currencies) if reading.ceiling else [],
        dropped=[part for part in _ids(reading) if part in asked.drop],
        problem=reading.problem,
        notes=list(_notes(_without_dropped(reading, asked), asked, is_place_used)),
    )


def _notes(reading: RequestReading, asked: Search, is_place_used: bool) -> Iterator[str]:
    if reading.problem:
        yield f"Your words were not read. {reading.problem}"
    for said in reading.unknown_places:
        yield f"We do not know where “{said}” is."
    if place := reading.place:
        where = f"in {place.name}" if place.kind in ("city", "town") else f"near {place.name}, {place.within}"
        yield f"Your words ask for hotels {where}{'.' if is_place_used else ', but the place that you chose wins.'}"
    if reading.party and asked.party is None:
        yield f"Reviews by {TRAVELLERS[reading.party].lower()} count for more."
