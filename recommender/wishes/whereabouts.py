"""Where a request asks to stay."""

from collections.abc import Iterator
from dataclasses import dataclass

from recommender.directory.named_places import KnownPlace, covered_place, distant_town
from recommender.storage.snapshot import Snapshot
from recommender.wishes.marks import CITY, PLACE, Mark, MarkedRequest

REACH = 2  # words by which a mark may fall short of a name, on either side
CLEARLY_SURER = 0.03  # in confidence; chosen on the tuning requests
_DESTINATIONS = ("city", "town", "district", "suburb", "airport")


@dataclass(frozen=True)
class Whereabouts:
    place: KnownPlace | None
    unknown: list[str]  # as the traveller wrote them


def find_whereabouts(data: Snapshot, request: MarkedRequest, city_id: int | None) -> Whereabouts:
    """The surest place that we know, else the surest city. `city_id` tells namesakes apart if no city is named."""
    marks = sorted(request.surely(PLACE, CITY), key=lambda mark: -mark.confidence)
    cities = {mark: _city(data, request, mark, city_id) for mark in marks if mark.tag == CITY}
    cities = {mark: town for mark, town in cities.items() if not _is_in_passing(data, request, mark, town, city_id)}
    city = next(filter(None, cities.values()), None)
    spots = {
        mark: _covered(data, request, mark, city.city_id if city else city_id) for mark in marks if mark.tag == PLACE
    }
    if city:  # the Duomo in Florence is not Milan's
        spots = {mark: spot if spot and spot.city_id == city.city_id else None for mark, spot in spots.items()}
    known = [place for place in (*spots.values(), city) if place]
    unknown = [mark for mark, place in (spots | cities).items() if not place]
    return Whereabouts(
        min(known, key=lambda place: place.kind == "city", default=None), list(map(request.said, unknown))
    )


def _is_in_passing(
    data: Snapshot, request: MarkedRequest, mark: Mark, town: KnownPlace | None, city_id: int | None
) -> bool:
    """A town with no hotels yields to a known place that is clearly surer: "Paddington, then on to York"."""
    surer = (spot for spot in request.surely(PLACE) if spot.confidence > mark.confidence + CLEARLY_SURER)
    return town is not None and town.city_id is None and any(_covered(data, request, spot, city_id) for spot in surer)


def _city(data: Snapshot, request: MarkedRequest, mark: Mark, city_id: int | None) -> KnownPlace | None:
    """A real town comes before a misspelling, and France is not the Stade de France."""
    said = request.said(mark)
    found = covered_place(data, said, city_id) or distant_town(data, said) or _covered(data, request, mark, city_id)
    return found if found and found.kind in _DESTINATIONS else None


def _covered(data: Snapshot, request: MarkedRequest, mark: Mark, city_id: int | None) -> KnownPlace | None:
    exact = (covered_place(data, said, city_id) for said in _wordings(request, mark))
    return next(filter(None, exact), None) or covered_place(data, request.said(mark), city_id, misspelt=True)


def _wordings(request: MarkedRequest, mark: Mark) -> Iterator[str]:
    """The marked words, and then with more and more of their neighbours."""
    starts = [word.start for word in reversed(request.words) if word.start <= mark.start][: REACH + 1]
    ends = [word.end for word in request.words if word.end >= mark.end][: REACH + 1]
    yield from sorted((request.text[start:end] for start in starts for end in ends), key=len)
