"""Storing one source's reviews, a batch at a time, without counting an exact duplicate twice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ingest.sources.duplicates import Copy, MarkedReviews, details_agree, is_anyones
from ingest.sources.twins import fullest
from ingest.store.bulk import insert_named
from ingest.store.copies import COPY_COLUMNS, Revisions, load_reviews, save_reviews, stored_copy
from ingest.store.sources import link_exact_copies, link_new_reviews, reviews_of_source
from ingest.store.stored import Stored
from recommender.domain.months import month_of_iso
from recommender.storage.among import is_among
from recommender.storage.tables import reviews


@dataclass(frozen=True)
class Destination:
    source_id: int
    first_id: int  # of the source's new reviews
    first_new_id: int  # of the run's


class Arrivals:
    """`is_shared` where other processes store the source's other batches. It must then be new to the database."""

    def __init__(self, connection: Connection, to: Destination, is_shared: bool = False) -> None:
        self._connection, self._source_id, self._is_shared = connection, to.source_id, is_shared
        self._first_id = self._next_id = to.first_id
        self.stored = Stored(Revisions(first_new_id=to.first_new_id))
        self.copied: set[int] = set()  # the reviews of before that this source holds too
        self._again: set[int] = set()  # those that it holds more than once

    def store(self, batch: MarkedReviews, ids: Sequence[int] = ()) -> None:
        """Without `ids`, new reviews are numbered one after another."""
        lookalikes = self._stored_lookalikes(batch.fingerprints)
        unclaimed = {key: self._not_ours(candidates) for key, candidates in lookalikes.items()}
        lookalikes = {key: {} for key, rows in Counter(batch.fingerprints).items() if rows > 1} | lookalikes
        new: dict[int, int] = {}  # each one's number in the batch, by its id
        exact: set[int] = set()
        differing: dict[int, Copy] = {}
        for number, fingerprint in enumerate(batch.fingerprints):
            new_id = ids[number] if ids else self._next_id + len(new)
            if fingerprint not in lookalikes:
                new[new_id] = number
                continue
            copy, candidates = batch.copy(number), lookalikes[fingerprint]
            review_id = _duplicated(unclaimed.get(fingerprint, {}) if is_anyones(copy) else candidates, copy)
            if review_id is None:
                new[new_id], candidates[new_id] = number, copy
                continue
            if copy == candidates[review_id] and review_id not in differing:
                exact.add(review_id)
            else:
                # Completed at once, or one sparse copy would stand in for every guest who wrote the same words.
                candidates[review_id] = fullest([candidates[review_id], copy])
                differing[review_id] = fullest([differing.get(review_id, copy), copy])
            unclaimed.get(fingerprint, {}).pop(review_id, None)
            (self._again if self._is_ours(review_id) else self.copied).add(review_id)

        self.stored.has_own_ids |= any(batch.copies["own_mark"])
        self._insert(batch, new)
        link_exact_copies(self._connection, self._source_id, exact)
        self._save_differing(differing)

    def _insert(self, batch: MarkedReviews, numbers: Mapping[int, int]) -> None:
        given = {"hotel_id": batch.hotel_ids, "fingerprint": batch.fingerprints, **batch.copies}
        new = {name: [column[number] for number in numbers.values()] for name, column in given.items()}
        months = {day: month_of_iso(day) for day in set(new["date"])}
        derived = {"id": list(numbers), "month": [months[day] for day in new["date"]]}
        insert_named(self._connection, reviews, new | derived)
        link_new_reviews(self._connection, self._source_id, list(numbers))
        self._next_id += len(numbers)
        self.stored.hotels.update(new["hotel_id"])

    def _is_ours(self, review_id: int) -> bool:
        return review_id >= self._first_id or review_id in self.copied

    def _not_ours(self, reviews_by_id: dict[int, Copy]) -> dict[int, Copy]:
        """Only these can be the original of a row that any guest might have written."""
        return {review_id: copy for review_id, copy in reviews_by_id.items() if not self._is_ours(review_id)}

    def _save_differing(self, copies: dict[int, Copy]) -> None:
        held = load_reviews(self._connection, copies)
        for review_id, copy in copies.items():
            is_second = review_id in self._again
            said = held[review_id].copies
            said[self._source_id] = fullest([said.get(self._source_id, copy), copy]) if is_second else copy
        save_reviews(self._connection, held.values(), self.stored.revisions)

    def _stored_lookalikes(self, fingerprints: Iterable[int]) -> dict[int, dict[int, Copy]]:
        """For each fingerprint, the reviews that have it, oldest first."""
        query = select(*reviews.c["id", "fingerprint"], *COPY_COLUMNS)
        rows = self._connection.execute(query.where(is_among(reviews.c.fingerprint, sorted(fingerprints)))).all()
        lookalikes: dict[int, dict[int, Copy]] = {}
        for review_id, fingerprint, *values in sorted(rows, key=lambda row: row.id):
            lookalikes.setdefault(fingerprint, {})[review_id] = stored_copy(values)
        if self._is_shared:
            self.copied |= reviews_of_source(self._connection, self._source_id, among=[row.id for row in rows])
        return lookalikes


def _duplicated(candidates: dict[int, Copy], copy: Copy) -> int | None:
    """The oldest review that nothing tells apart from this one."""
    return next((review_id for review_id, candidate in candidates.items() if details_agree(candidate, copy)), None)
