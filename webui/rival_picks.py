"""From what an owner ticked and typed to the rivals to show."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from recommender.directory.hotel_names import likeliest, namesakes
from recommender.directory.hotels import Hotel, find_hotel
from recommender.domain.errors import NotFoundError
from recommender.owner.rivals import MAX_RIVALS, USUAL_RIVALS, Rival, likely_rivals, rival_of
from recommender.storage.snapshot import Snapshot

NAMESAKES_OFFERED = 8


@dataclass(frozen=True)
class RivalPick:
    ids: list[int]  # empty for the usual rivals
    ticked: list[int]
    offered: list[Rival]
    typed: str
    problem: str | None


def pick_rivals(data: Snapshot, hotel: Hotel, ticked: Sequence[int], typed: str) -> RivalPick:
    """A pick with a problem keeps all that was ticked and typed in the form."""
    chosen, named = _known(data, ticked), _named(data, hotel, typed) if typed else []
    problem = "A rival that you picked is no longer listed." if len(chosen) < len(set(ticked)) else None
    if len(named) == 1:
        chosen, named, typed = [*chosen, *named], [], ""
    elif named:
        problem, typed = f"More than one hotel is called “{typed}”. Tick the one that you mean.", ""
    elif typed:
        problem = f"We know no other hotel called “{typed}”."
    chosen = [other for other in dict.fromkeys(chosen) if other != hotel]
    if len(chosen) > MAX_RIVALS:
        problem = f"Only the first {MAX_RIVALS} are compared. Untick some to make room for the others."
    likely, ids = likely_rivals(data, hotel), [other.id for other in chosen]
    own = [rival_of(hotel, other) for other in (*named[:NAMESAKES_OFFERED], *chosen)]
    return RivalPick(
        ids=ids[:MAX_RIVALS],
        ticked=ids or [rival.id for rival in likely[:USUAL_RIVALS]],
        offered=list(dict.fromkeys([*own, *likely])),
        typed=typed,
        problem=problem,
    )


def _known(data: Snapshot, ids: Sequence[int]) -> list[Hotel]:
    found = []
    for hotel_id in dict.fromkeys(ids):
        with suppress(NotFoundError):
            found.append(find_hotel(data, hotel_id))
    return found


def _named(data: Snapshot, hotel: Hotel, typed: str) -> list[Hotel]:
    """In the hotel's own city, if any is."""
    found = likeliest(namesakes(data, typed, hotel.city), typed) or likeliest(namesakes(data, typed), typed)
    return [one.hotel for one in found if one.hotel != hotel]
