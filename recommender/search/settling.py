"""The first step of a search: what its controls, its words and any past stay together ask for."""

from dataclasses import dataclass

from recommender.domain.errors import UserError
from recommender.search.answers import Reading
from recommender.search.area import Area, find_area
from recommender.search.past_stays import liked_hotel, starting_from, with_default_wishes
from recommender.search.pricing import Pricing, pricing_in
from recommender.search.request import Search
from recommender.search.worded import with_words
from recommender.storage.snapshot import Snapshot
from recommender.wishes.liked_hotel import Likeness
from recommender.wishes.wish import MAX_WISHES, Wish


@dataclass(frozen=True)
class Settled:
    search: Search  # with the place and the party that the words add
    wishes: list[Wish]
    area: Area
    pricing: Pricing
    reading: Reading | None
    liked: Likeness | None


def settle(data: Snapshot, asked: Search) -> Settled:
    liked = liked_hotel(data, asked)
    worded = with_words(data, starting_from(liked, asked))
    search, wishes = worded.search, with_default_wishes(data, worded)
    if len(wishes) > MAX_WISHES:
        raise UserError(f"A search can hold up to {MAX_WISHES} wishes.")
    area = find_area(data, search.city, search.near, search.radius)
    return Settled(search, wishes, area, pricing_in(area, search, worded.ceiling), worded.reading, liked)
