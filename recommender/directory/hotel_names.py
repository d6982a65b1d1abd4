"""Finding hotels by name. `hotel_called` is for a command's HOTEL."""

from recommender.directory.cities import all_cities
from recommender.directory.hotels import Hotel, hotels_in
from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot


def hotel_called(data: Snapshot, wanted: str) -> Hotel:
    """By id, or by a name that leaves no doubt. A hotel can be named 41; id:41 and name:41 settle that."""
    only_by, _, value = wanted.partition(":") if wanted.startswith(("id:", "name:")) else ("", "", wanted)
    found = [
        hotel
        for city in all_cities(data).values()
        for hotel in hotels_in(data, city).values()
        if (only_by != "name" and str(hotel.id) == value) or (only_by != "id" and fold(hotel.name) == fold(value))
    ]
    if not found:
        raise NotFoundError(f"There is no hotel '{wanted}'. `staymatch export scores` lists their names and ids.")
    if len(found) > 1:
        listed = "; ".join(f"id:{hotel.id} ({hotel.address or hotel.city.label})" for hotel in found)
        raise UserError(f"'{wanted}' fits {len(found)} hotels. Give one of these instead: {listed}.")
    return found[0]
