"""Filling in a search from a past stay: a hotel that the traveller liked, or the wishes in their review."""

from dataclasses import replace

from recommender.directory.hotels import find_hotel
from recommender.search.area import Area
from recommender.search.request import Search
from recommender.search.worded import WordedSearch
from recommender.storage.snapshot import Snapshot
from recommender.wishes.liked_hotel import Likeness, likeness
from recommender.wishes.wish import Wish, parse_wants


def liked_hotel(data: Snapshot, search: Search) -> Likeness | None:
    return None if search.like is None else likeness(data, find_hotel(data, search.like))


def starting_from(liked: Likeness | None, search: Search) -> Search:
    if not liked:
        return search
    wants = [*(wish.want for wish in liked.wishes), *search.default_want]
    return replace(search, default_city=liked.hotel.city, default_want=wants)


def with_default_wishes(data: Snapshot, worded: WordedSearch) -> list[Wish]:
    """The traveller's own words and controls win over them."""
    rejected = worded.reading.ignored if worded.reading else []
    lent = parse_wants(data, worded.search.default_want).values()
    defaults = [wish for wish in lent if wish.label not in rejected and wish.subject not in worded.search.drop]
    return list({wish.id: wish for wish in (*defaults, *worded.wishes)}.values())


def without(liked: Likeness | None, area: Area) -> Area:
    if not liked:
        return area
    return replace(area, candidates=[other for other in area.candidates if other.hotel.id != liked.hotel.id])
