"""What a request in words asks for."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from recommender.directory.named_places import KnownPlace
from recommender.domain.reviews import Party
from recommender.language.on_demand import ModelMissingError
from recommender.storage.snapshot import Snapshot
from recommender.wishes.marks import PARTY_OF_TAG, PRICE, SURE, MarkedRequest, Strength
from recommender.wishes.meanings import ReadWish, find_meanings
from recommender.wishes.model import WISH_MODEL
from recommender.wishes.prices import Ceiling, ceiling
from recommender.wishes.whereabouts import find_whereabouts
from recommender.wishes.wish import Wish

MAX_CHARACTERS = 500
LONGEST_OFFER = 4  # words: a longer request in which nothing was found would match no review either


@dataclass(frozen=True)
class RequestReading:
    sure: list[ReadWish] = field(default_factory=list)  # one for each id, the rejected among them
    unsure: list[ReadWish] = field(default_factory=list)  # to ask about, not to rank on
    place: KnownPlace | None = None
    unknown_places: list[str] = field(default_factory=list)
    party: Party | None = None
    ceiling: Ceiling | None = None
    not_understood: list[str] = field(default_factory=list)
    search_words: list[str] = field(default_factory=list)  # to offer as a search of the reviews
    problem: str | None = None  # why the words were not read at all

    @property
    def max_price(self) -> float | None:
        return self.ceiling.amount if self.ceiling else None

    @property
    def wishes(self) -> dict[str, Wish]:
        return {read.wish.id: read.wish for read in self.wanted}

    @property
    def wanted(self) -> list[ReadWish]:
        return [read for read in self.sure if read.strength != Strength.REJECTED]

    @property
    def rejected(self) -> list[ReadWish]:
        return [read for read in self.sure if read.strength == Strength.REJECTED]


def read_request(data: Snapshot, text: str, city_id: int | None = None) -> RequestReading:
    """`city_id` is that of the city being searched, which says whose central station is meant."""
    if not text.strip():
        return RequestReading()
    try:
        readable = text.encode(errors="replace").decode()  # a terminal can pass on bytes that are no characters
        return interpret(data, WISH_MODEL.mark(readable), city_id)
    except ModelMissingError as error:
        return RequestReading(problem=str(error))


def interpret(data: Snapshot, request: MarkedRequest, city_id: int | None) -> RequestReading:
    meanings, whereabouts = find_meanings(data, request), find_whereabouts(data, request, city_id)
    sure = _one_of_each(read for read in meanings.wishes if read.confidence >= SURE)
    unsure = _one_of_each(read for read in meanings.wishes if read.wish.id not in sure)
    parties = sorted(request.surely(*PARTY_OF_TAG), key=lambda mark: -mark.confidence)
    prices = {request.said(mark): ceiling(request.text, mark) for mark in request.surely(PRICE)}
    reading = RequestReading(
        sure=list(sure.values()),
        unsure=[read for read in unsure.values() if read.strength != Strength.REJECTED],
        place=whereabouts.place,
        unknown_places=whereabouts.unknown,
        party=PARTY_OF_TAG[parties[0].tag] if parties else None,
        ceiling=max(filter(None, prices.values()), key=lambda price: price.amount, default=None),
        not_understood=meanings.unknown + [said for said, price in prices.items() if price is None],
        search_words=meanings.unknown,
    )
    return _nothing_in(request) if reading == RequestReading() else reading


def _one_of_each(wishes: Iterable[ReadWish]) -> dict[str, ReadWish]:
    """In the order of the words. The surest says whether a thing is wanted, and the strongest how much."""
    by_id: dict[str, list[ReadWish]] = {}
    for read in wishes:
        by_id.setdefault(read.wish.id, []).append(read)
    chosen = {}
    for wish_id, reads in by_id.items():
        surest = max(reads, key=lambda read: read.confidence)
        wanted = [read for read in reads if read.strength != Strength.REJECTED]
        chosen[wish_id] = max(wanted, key=lambda read: read.wish.weight) if surest in wanted else surest
    return chosen


def _nothing_in(request: MarkedRequest) -> RequestReading:
    said = " ".join(request.text.split())
    can_be_found = len(request.words) <= LONGEST_OFFER and any(map(str.isalpha, said))
    return RequestReading(not_understood=[said], search_words=[said] if can_be_found else [])
