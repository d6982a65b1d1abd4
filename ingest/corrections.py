"""Putting mistakes right: removing a source or a hotel, and moving a hotel. Rescoring follows each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import select

from ingest.progress import Progress
from ingest.settling import settle
from ingest.store.copies import Revisions
from ingest.store.runs import Run, record_correction, start_run
from ingest.store.withdrawal import withdraw_hotel, withdraw_source
from ingest.summaries import Correction, Removal
from recommender.directory.hotel_names import did_you_mean
from recommender.domain.errors import NotFoundError, UserError
from recommender.domain.geometry import Point
from recommender.domain.text import fold
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from recommender.storage.tables import cities, hotels, sources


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


@contextmanager
def _correcting(database: Database, progress: Progress) -> Iterator[Run]:
    with snapshot(database):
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
    return _pick(wanted, choices, "hotel", lambda name: did_you_mean(Snapshot(run.connection, run.id, {}), name))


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
