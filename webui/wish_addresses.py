"""The addresses that differ from a search in one wish, or in one part of its words."""

from dataclasses import dataclass

from flask import url_for

from recommender.search.answers import Reading
from recommender.search.worded import price_part
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import Importance, parse_wants, wish_named
from webui.query_strings import Query, address


@dataclass(frozen=True)
class WishAddresses:
    data: Snapshot
    query: Query

    def weighted(self, wish_id: str, importance: Importance) -> str:
        """The wish keeps its place, and the others their exact weights."""
        new = f"{wish_id}:{importance}"
        wants = [new if self._names(want, wish_id) else want for want in self.query.get("want", [])]
        return self.restored(wish_id, want=list(dict.fromkeys([*wants, new])), must=self._others("must", wish_id))

    def without(self, wish_id: str, would_return: bool) -> str:
        """A wish from the words or from a liked hotel would return, unless it is dropped."""
        controls = {name: self._others(name, wish_id) for name in ("want", "must")}
        return self.dropped(wish_id, **controls) if would_return else self.changed(**controls)

    def without_budget(self, reading: Reading | None) -> str:
        if reading and reading.max_price:
            return self.dropped(price_part(reading.max_price), max_price=None)
        return self.changed(max_price=None)

    def dropped(self, part: str, **changes: object) -> str:
        return self.changed(drop=[*self._other_drops(part), part], **changes)

    def restored(self, part: str, **changes: object) -> str:
        return self.changed(drop=self._other_drops(part), **changes)

    def changed(self, **changes: object) -> str:
        """The list of hotels where a must is unknown belongs to the search as it was."""
        return address(self.query, unknown=None, **changes)

    def _other_drops(self, part: str) -> list[str]:
        return [other for other in self.query.get("drop", []) if other != part]

    def _others(self, parameter: str, wish_id: str) -> list[str]:
        return [given for given in self.query.get(parameter, []) if not self._names(given, wish_id)]

    def _names(self, given: str, wish_id: str) -> bool:
        """An address can name a wish by its label, or by a former or merged id."""
        [wish] = parse_wants(self.data, [given]).values()
        return wish.subject == wish_named(self.data, wish_id).subject


def review_search_address(city: str, words: str) -> str:
    return url_for("review_search.page", city=city, q=words)
