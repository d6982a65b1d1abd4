"""Putting mistakes right: removing a source or a hotel, moving a hotel, and merging two. Rescoring follows each."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from sqlalchemy import select

from ingest.progress import Progress
from ingest.settling import settle
from ingest.store.copies import Revisions
from ingest.store.runs import Run, record_correction, start_run
from ingest.store.withdrawal import move_reviews, withdraw_hotel, withdraw_source
from ingest.summaries import Correction, Merger, Removal
from recommender.directory.hotel_names import did_you_mean
from recommender.directory.hotels import current_id
from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from recommender.storage.tables import cities, hotel_records, hotels, sources

_LISTED = "listed:"


class _Choice(NamedTuple):
    """A source or a hotel that the user may mean."""

    id: int
    name: str
    hint: str  # tells it from its namesakes


def remove_source(database: Database, name: str, progress: Progress) -> Removal:
    """Reviews that another source also held stay."""
    with _correcting(database, progress) as run:
        source = _find_source(run, name)
        run.hotels.withdraw(source.id)
        run.connection.execute(sources.update().where(sources.c.id == source.id).values(removed=True))
        return _removed(run, withdraw_source(run.connection, source.id), f"remove source {source.name}")


def remove_hotel(database: Database, name: str, progress: Progress) -> Removal:
    with _correcting(database, progress) as run:
        hotel = _find_hotel(run, name)
        run.hotels.remove(hotel.id)
        return _removed(run, withdraw_hotel(run.connection, hotel.id), f"remove hotel {hotel.name}")


def move_hotel(database: Database, name: str, position: Point, progress: Progress) -> Correction:
    """The correction outlasts later files that repeat the mistake."""
    with _correcting(database, progress) as run:
        hotel = _find_hotel(run, name)
        run.hotels.correct(hotel.id, position)
        correction = Correction(action=f"move hotel {hotel.name}", **vars(settle(run, Revisions())))
        record_correction(run, correction)
        return correction


def merge_hotels(database: Database, name: str, other_name: str, progress: Progress) -> Merger:
    """The first keeps its name and id. The other can be a listed hotel, which then gives it its price and facts."""
    with _correcting(database, progress) as run:
        hotel = _find_hotel(run, name)
        if other_name.startswith(_LISTED):
            other, revisions = _find_listed(run, other_name), Revisions()
            run.hotels.settle_listing(other.id, hotel.id)
        else:
            other = _find_hotel(run, other_name)
            if other.id == hotel.id:
                raise UserError(f"Both are {hotel.name} (id:{hotel.id}). Name two different hotels.")
            run.hotels.merge(hotel.id, other.id)
            revisions = move_reviews(run.connection, from_hotel=other.id, to_hotel=hotel.id)
        action, outcome = f"merge {other.name} into {hotel.name}", settle(run, revisions)
        merger = Merger(action=action, hotel_id=hotel.id, duplicates=revisions.removed, **vars(outcome))
        record_correction(run, merger)
        return merger


@contextmanager
def _correcting(database: Database, progress: Progress) -> Iterator[Run]:
    with snapshot(database, or_only_listings=True):
        pass  # refuses a missing or empty database, which writing would create
    with start_run(database, progress) as run:
        yield run


def _removed(run: Run, revisions: Revisions, action: str) -> Removal:
    removal = Removal(action=action, removed=revisions.removed, **vars(settle(run, revisions)))
    record_correction(run, removal)
    return removal


def _find_source(run: Run, wanted: str) -> _Choice:
    rows = run.connection.execute(select(*sources.c["id", "name", "rows"]).where(~sources.c.removed))
    choices = [_Choice(id=row.id, name=row.name, hint=f"{row.rows:,} rows") for row in rows]
    return _pick(wanted, choices, "source", lambda name: "`staymatch status` lists their names and ids.")


def _find_hotel(run: Run, wanted: str) -> _Choice:
    """Never by a guess, since it is about to be changed. Names that are merely alike are suggested."""
    query = select(*hotels.c["id", "name", "address"], cities.c.label).join(cities).where(hotels.c.reviews > 0)
    rows = run.connection.execute(query)
    choices = [_Choice(id=row.id, name=row.name, hint=row.address or row.label) for row in rows]
    return _pick(wanted, choices, "hotel", partial(_instead, Snapshot(run.connection, run.id, {})))


def _instead(data: Snapshot, wanted: str) -> str:
    if re.fullmatch("[0-9]{1,10}", wanted) and (now_id := current_id(data, int(wanted))) != int(wanted):
        return f"It was merged into id:{now_id}."
    return did_you_mean(data, wanted)


def _find_listed(run: Run, wanted: str) -> _Choice:
    query = select(*hotel_records.c["id", "name"]).where(hotel_records.c.is_listed)
    for row in run.connection.execute(query).all():
        if wanted == f"{_LISTED}{row.id}":
            return _Choice(id=row.id, name=row.name, hint="")
    raise NotFoundError(f"There is no '{wanted}'. `staymatch status` shows the doubtful listings and their numbers.")


def _pick(wanted: str, choices: list[_Choice], kind: str, advice: Callable[[str], str]) -> _Choice:
    """By id or by name. A hotel can be named 41, so a number that fits both is refused; id:41 and name:41 settle it."""
    only_by, _, value = wanted.partition(":") if wanted.startswith(("id:", "name:")) else ("", "", wanted)
    found = [
        choice
        for choice in choices
        if (only_by != "name" and str(choice.id) == value) or (only_by != "id" and _is_same_name(choice.name, value))
    ]
    if not found:
        raise NotFoundError(f"There is no {kind} '{wanted}'. {advice(value)}")
    if len(found) > 1:
        listed = "; ".join(f"id:{choice.id} ({choice.hint})" for choice in found)
        raise UserError(f"'{wanted}' fits {len(found)} {kind}s. Give one of these instead: {listed}.")
    return found[0]


def _is_same_name(name: str, other: str) -> bool:
    return (fold(name) or name) == (fold(other) or other)
