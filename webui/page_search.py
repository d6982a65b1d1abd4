"""The search that the results page's address stands for. The pages that it leads to read it the same way."""

from dataclasses import dataclass, replace

from recommender.directory.cities import all_cities
from recommender.domain.geometry import Point
from recommender.search.answers import AreaKind, Reading
from recommender.search.request import Search
from webui.context import data, visitor_languages
from webui.parameters import PageParameters, SearchParameters
from webui.position import Origin, origin_of
from webui.query_strings import Query, load

_SEARCH, _PLACE = SearchParameters(exclude=("limit", "offset")), PageParameters(only=("place",))


@dataclass(frozen=True)
class PageSearch:
    search: Search  # its `near` may be the visitor's precise position
    chosen_origin: Origin | None

    def origin(self, reading: Reading | None, area_kind: AreaKind) -> Origin | None:
        """What the hotels were ranked around, if anything. The words may have named it."""
        named = reading.place if reading and area_kind != "city" else None
        return self.chosen_origin or (Origin(named.name, Point(named.lat, named.lng)) if named else None)


def search_of(query: Query) -> PageSearch:
    largest = next(iter(all_cities(data()).values()))
    search = Search(**load(_SEARCH, query), default_city=largest.label, languages=visitor_languages())
    if search.near is None:
        return PageSearch(search, None)
    origin = origin_of(search.near, load(_PLACE, query).get("place"))
    return PageSearch(replace(search, near=origin.position), origin)
