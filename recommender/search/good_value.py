"""Which hotels match well above what their price buys in their city.

A hotel's peers are the others in its city and currency that cost about the same. Where those are too few, the next
dearer ones are added, which can only make the test harder. Nothing is assumed of how quality rises with price.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache
from statistics import median
from typing import NamedTuple

from recommender.directory.cities import City
from recommender.directory.hotels import Hotel, hotels_in
from recommender.domain import verdicts
from recommender.domain.scores import Score
from recommender.search.answers import GoodValue
from recommender.search.matching import Ranked, qualities, shares
from recommender.search.need_scores import HAS_FROM
from recommender.search.wish_scores import wish_scores
from recommender.storage.snapshot import Snapshot, remembered
from recommender.wishes.wish import OVERALL_WISH, Wish

SAME_PRICE = 1.25  # times more or less
FEWEST_PEERS = 8


class _Market(NamedTuple):
    """Cheapest first."""

    hotel_ids: list[int]
    prices: list[float]


def good_values(
    data: Snapshot, page: Sequence[Ranked], wishes: Sequence[Wish], travellers: Sequence[str]
) -> dict[int, GoodValue]:
    """By hotel. A peer need not pass the search's filters, so they do not move the mark."""
    weights = shares(wishes)

    @cache
    def qualities_in(city: City, currency: str | None) -> list[float]:
        tables = [wish_scores(data, city, wish, travellers) for wish in wishes]
        ids = _market(data, city, currency).hotel_ids
        return qualities([[table[hotel_id] for hotel_id in ids] for table in tables], weights)

    found = {}
    for ranked in page:
        hotel = ranked.hotel
        if not _is_comparable(hotel) or not all(map(_is_borne_out, wishes, ranked.scores)):
            continue
        market, matches = _market(data, hotel.city, hotel.currency), qualities_in(hotel.city, hotel.currency)
        place = market.hotel_ids.index(hotel.id)
        peers = _peers(market.prices, matches, place)
        margin = sum(weight * score.margin for weight, score in zip(weights, ranked.scores, strict=True))
        if len(peers) >= FEWEST_PEERS and verdicts.is_well_above(matches[place], margin, peers):
            found[hotel.id] = GoodValue(lead=round(matches[place] - median(peers), 2), peers=len(peers))
    return found


def good_value_phrase(value: GoodValue, city: str) -> str:
    return f"its match is {value.lead:.1f} above the usual at this price in {city}"


def _peers(prices: Sequence[float], matches: list[float], place: int) -> list[float]:
    """Their matches."""
    first = bisect_left(prices, prices[place] / SAME_PRICE)
    end = max(bisect_right(prices, prices[place] * SAME_PRICE), first + FEWEST_PEERS + 1)
    return matches[first:place] + matches[place + 1 : end]


def _is_borne_out(wish: Wish, score: Score) -> bool:
    """A guess, or a need that is unknown, is no ground for a claim."""
    if wish.need:
        return score.score >= HAS_FROM
    return wish is OVERALL_WISH or (score.mentions >= verdicts.PATTERN and not score.lacking)


def _is_comparable(hotel: Hotel) -> bool:
    return hotel.price is not None and hotel.reviews >= verdicts.FEW_REVIEWS and not hotel.stale


@remembered
def _market(data: Snapshot, city: City, currency: str | None) -> _Market:
    hotels = [hotel for hotel in hotels_in(data, city).values() if _is_comparable(hotel) and hotel.currency == currency]
    hotels.sort(key=lambda hotel: hotel.price or 0)
    return _Market([hotel.id for hotel in hotels], [hotel.price or 0 for hotel in hotels])
