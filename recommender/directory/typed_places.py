"""Finding the one place that was typed into the Where box, or refusing with the places that it could be."""

from recommender.directory.cities import find_city
from recommender.directory.named_places import covered_place, distant_town
from recommender.directory.places import Place, suggest_places
from recommender.domain.errors import UserError
from recommender.storage.snapshot import Snapshot


class UnknownPlaceError(UserError):
    def __init__(self, typed: str, suggestions: list[Place]) -> None:
        super().__init__(f"We do not know a place called “{typed}”.")
        self.typed = typed
        self.suggestions = suggestions


def find_place(data: Snapshot, typed: str, city_id: int | None = None) -> Place:
    try:
        city = find_city(data, typed)
        return Place(city.label, "city", "", *(city.centre or (0, 0)), covered=True)
    except UserError:
        found = covered_place(data, typed, city_id) or distant_town(data, typed)
    if found:
        return Place(found.name, found.kind, found.within, *found.position, covered=bool(found.city_id))
    raise UnknownPlaceError(typed, suggest_places(data, typed, 4))
