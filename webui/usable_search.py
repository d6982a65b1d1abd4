"""What can still be used of a carried search. A hotel's page must open, though a wish or a city in it has gone."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from recommender.domain.errors import UserError
from recommender.domain.reviews import TRAVELLERS
from recommender.search.settling import Settled, settle
from webui.carried_search import carried_query, carry
from webui.context import data
from webui.page_search import search_of
from webui.position import Origin
from webui.query_strings import Query

MOST_PARTS = 60


@dataclass(frozen=True)
class UsableSearch:
    settled: Settled
    origin: Origin | None
    left_out: list[str]  # the values that could not be used

    @property
    def travellers(self) -> list[str]:
        return [TRAVELLERS[traveller] for traveller in self.settled.search.travellers]

    @property
    def is_personal(self) -> bool:
        """Whether it says more of a hotel than the hotel's own page does."""
        search = self.settled.search
        filters = search.radius, search.stars, self.settled.pricing.budget
        return any((self.settled.wishes, search.travellers, self.origin, *filters, self.left_out))


def usable_search() -> UsableSearch:
    """From here on, the links of this response carry only that."""
    asked = carried_query()
    try:
        return _read(asked, left_out=[])
    except UserError:
        carry(kept := _usable_part(asked))
        return _read(kept, [value for name in asked for value in asked[name] if value not in kept.get(name, [])])


def _read(query: Query, left_out: list[str]) -> UsableSearch:
    asked = search_of(query)
    settled = settle(data(), asked.search)
    return UsableSearch(settled, asked.origin(settled.reading, settled.area.kind), left_out)


def _usable_part(asked: Query) -> Query:
    """The words come last, so that the model need not read them for every other part."""
    parts = ((name, value) for name in sorted(asked, key=lambda name: name == "q") for value in asked[name])
    kept: Query = {}
    for name, value in islice(parts, MOST_PARTS):
        tried = kept | {name: [*kept.get(name, []), value]}
        with suppress(UserError):
            _read(tried, left_out=[])
            kept = tried
    return kept
