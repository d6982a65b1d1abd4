"""The last step of every run: bringing all that is served up to date."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from sqlalchemy import Connection, func, select

from ingest.progress import Advance
from ingest.store.changes import Move, biggest_changes
from ingest.store.evidence import outdated_hotels
from ingest.store.facilities import read_facilities
from ingest.store.fits import current_catalogue, usable_models
from ingest.store.needs import judge_needs
from ingest.store.places import index_places
from ingest.store.runs import Run
from ingest.store.scores import due_cities, finish_scoring, forget_other_recipes, score_cities
from ingest.store.summing import sum_up
from ingest.summaries import Change, Outcome
from ingest.workers.pool import batched
from recommender.storage.tables import cities, hotels

SUMMED_AT_ONCE = 250  # hotels
SUMMED_EARLY_FROM = 50  # fewer are not worth the queries
SCORED_AT_ONCE = 4  # cities

Result = TypeVar("Result")


@dataclass(frozen=True)
class SavedHotels:
    touched: Collection[int]  # they got, lost or changed a review
    relisted: set[int]  # their listed facilities may have changed


def save_hotels(run: Run, touched: Collection[int]) -> SavedHotels:
    """The part that needs no models, and so need not wait for a fit. The repeats must be marked."""
    relisted = run.hotels.save(touched)
    index_places(run.connection)
    return SavedHotels(touched, relisted)


class Publication:
    """It starts when the models are saved, which can be before the reviews are read."""

    def __init__(self, run: Run, saved: SavedHotels) -> None:
        self._run, self._catalogue = run, current_catalogue(run.connection)
        self._changed, self._unsummed = set(saved.touched), []
        self._cities: set[int] = set()
        models = partial(usable_models, run.connection)
        self._relisted = saved.relisted | read_facilities(run.connection, models, anew=run.has_fitted)
        if saved.touched:
            forget_other_recipes(run.connection, self._catalogue)
            self._changed |= outdated_hotels(run.connection)
            self._unsummed = sorted(self._changed)

    def reading_reached(self, hotel_id: int) -> None:
        """Hotels are read in order, so those before this one can be summed up while the workers go on."""
        if (finished := bisect_left(self._unsummed, hotel_id)) >= SUMMED_EARLY_FROM:
            self._cities |= sum_up(self._run.connection, self._unsummed[:finished], self._catalogue)
            del self._unsummed[:finished]

    def finish(self) -> Outcome:
        connection, catalogue = self._run.connection, self._catalogue
        with self._run.progress.stage("Scoring hotels", len(self._unsummed)) as advance:
            self._sum_up_the_rest(advance)
            judge_needs(connection, catalogue.needs, self._relisted - self._changed)
            changes = self._score() if self._changed else []
        return _outcome(connection, changes)

    def _sum_up_the_rest(self, advance: Advance) -> None:
        batches = list(batched(self._unsummed, SUMMED_AT_ONCE))
        for batch, city_ids in zip(batches, self._each(sum_up, set[int], batches), strict=True):
            self._cities |= city_ids
            advance(len(batch))

    def _score(self) -> list[Change]:
        connection = self._run.connection
        batches = batched(due_cities(connection, self._cities, self._changed), SCORED_AT_ONCE)
        moves = list(chain.from_iterable(self._each(score_cities, list[Move], batches)))
        finish_scoring(connection, self._catalogue, self._changed)
        return biggest_changes(connection, moves)

    def _each(self, work: Callable[..., Result], kind: type[Result], batches: Iterable[Any]) -> Iterator[Result]:
        """By a cluster's workers, where they write."""
        if crew := self._run.crew:
            return crew.map(work, kind, batches, self._catalogue)
        return (work(self._run.connection, batch, self._catalogue) for batch in batches)


def _outcome(connection: Connection, changes: list[Change]) -> Outcome:
    stored = func.sum(hotels.c.reviews + hotels.c.repeats)
    totals = func.count().label("hotels"), func.coalesce(stored, 0).label("reviews")
    served = connection.execute(select(*totals).where(hotels.c.reviews > 0)).one()
    labels = select(cities.c.label).where(cities.c.hotels > 0).order_by(cities.c.hotels.desc(), cities.c.id)
    return Outcome(
        hotels=served.hotels, reviews=served.reviews, cities=list(connection.scalars(labels)), changes=changes
    )
