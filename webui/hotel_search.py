"""Finding a hotel by name: from the Where box, and on a page of its own."""

from flask import Blueprint, render_template, url_for

from recommender.directory.cities import find_city
from recommender.directory.hotel_names import MAX_LIMIT, likeliest, namesakes, search_hotels
from recommender.directory.meant_places import meant_places
from recommender.directory.named_places import covered_place, distant_town
from recommender.directory.places import places_starting
from recommender.domain.errors import UserError
from recommender.domain.text import fold
from recommender.storage.snapshot import Snapshot
from webui.context import data
from webui.parameters import HotelNameParameters
from webui.query_strings import Query, current_query, load

blueprint = Blueprint("hotel_search", __name__)

MOST_OF_A_NAME = 0.5  # a lone hotel is opened when this much of its name was typed, and otherwise offered
_NAME = HotelNameParameters(only=("q",), partial=True)


@blueprint.get("/hotels")
def page() -> str:
    typed = load(_NAME, current_query()).get("q", "")
    return render_template("hotel_search.html", typed=typed, found=search_hotels(data(), typed, limit=MAX_LIMIT))


def hotel_address(data: Snapshot, form: Query) -> str | None:
    """Where the Where box leads, if what was typed in it is a hotel rather than a place."""
    typed, shown = form.get("where", [""])[0], form.get("city", form.get("place", [""]))[0]
    if not typed or fold(typed) == fold(shown) or _is_a_place(data, typed) or not (found := namesakes(data, typed)):
        return None
    if all(fold(one.hotel.name) != fold(typed) for one in found) and meant_places(data, typed, None):
        return None  # "the Louvre" is the museum, though "The Paddington" is the hotel of that very name
    is_like_a_place = found[0].match != "exact" and bool(covered_place(data, typed, None, misspelt=True))
    if found[0].fit.typed < 1 and (is_like_a_place or places_starting(data, typed, 1)):
        return None  # of two guesses, the place
    match likeliest(found, typed):
        case [only] if only.fit.named >= MOST_OF_A_NAME and not is_like_a_place:
            return url_for("hotels.page", hotel_id=only.hotel.id)
    return url_for("hotel_search.page", q=typed)


def _is_a_place(data: Snapshot, typed: str) -> bool:
    """Many hotels are named after one."""
    try:
        return bool(find_city(data, typed))
    except UserError:
        is_covered = any(place.covered for place in places_starting(data, typed, 1))
        return is_covered or bool(distant_town(data, typed.partition(",")[0]))
