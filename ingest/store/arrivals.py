"""Storing one source's reviews, a batch at a time, without counting an exact duplicate twice."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, select

from ingest.sources.duplicates import Copy, MarkedReview, details_agree, is_anyones
from ingest.sources.twins import fullest
from ingest.store.bulk import insert_values
from ingest.store.copies import COPY_COLUMNS, Revisions, load_reviews, save_reviews, stored_copy
from ingest.store.sources import link_exact_copies, link_new_reviews
from recommender.domain.months import month_of_iso
from recommender.storage.among import is_among
from recommender.storage.tables import reviews

_COLUMNS = "id", "hotel_id", "fingerprint", "month", *Copy._fields


class Arrivals:
    def __init__(self, connection: Connection, source_id: int, revisions: Revisions, first_id: int) -> None:
        self._connection, self._source_id, self._revisions = connection, source_id, revisions
        self._first_id = self.next_id = first_id
        self.copied: set[int] = set()  # the reviews of before that this source holds too
        self._again: set[int] = set()  # those that it holds more than once

    def store(self, batch: Sequence[MarkedReview]) -> set[int]:
        """Gives the hotels that got new reviews."""
        lookalikes = self._stored_lookalikes(marked.fingerprint for marked in batch)
        batch_from, new = self.next_id, []
        exact: set[int] = set()
        differing: dict[int, Copy] = {}
        for hotel_id, fingerprint, copy in batch:
            candidates = lookalikes.setdefault(fingerprint, {})
            review_id = self._duplicated(candidates, copy) if candidates else None
            if review_id is None:
                candidates[self.next_id] = copy
                new.append((self.next_id, hotel_id, fingerprint, month_of_iso(copy.date), *copy))
                self.next_id += 1
            elif copy == candidates[review_id] and review_id not in differing:
                exact.add(review_id)
            else:
                # Completed at once, or one sparse copy would stand in for every guest who wrote the same words.
                candidates[review_id] = fullest([candidates[review_id], copy])
                differing[review_id] = fullest([differing.get(review_id, copy), copy])
            if review_id is not None:
                (self._again if self._is_ours(review_id) else self.copied).add(review_id)

        insert_values(self._connection, reviews, _COLUMNS, new)
        link_new_reviews(self._connection, self._source_id, range(batch_from, self.next_id))
        link_exact_copies(self._connection, self._source_id, exact)
        self._save_differing(differing)
        return {hotel_id for _, hotel_id, *_ in new}

    def _is_ours(self, review_id: int) -> bool:
        return review_id >= self._first_id or review_id in self.copied

    def _duplicated(self, candidates: dict[int, Copy], copy: Copy) -> int | None:
        """The oldest review that nothing tells apart from this one."""
        is_another_guest = is_anyones(copy)
        for review_id, candidate in candidates.items():
            if not (is_another_guest and self._is_ours(review_id)) and details_agree(candidate, copy):
                return review_id
        return None

    def _save_differing(self, copies: dict[int, Copy]) -> None:
        held = load_reviews(self._connection, copies)
        for review_id, copy in copies.items():
            is_second = review_id in self._again
            said = held[review_id].copies
            said[self._source_id] = fullest([said.get(self._source_id, copy), copy]) if is_second else copy
        save_reviews(self._connection, held.values(), self._revisions)

    def _stored_lookalikes(self, fingerprints: Iterable[int]) -> dict[int, dict[int, Copy]]:
        """For each fingerprint, the reviews that have it, oldest first."""
        query = select(*reviews.c["id", "fingerprint"], *COPY_COLUMNS)
        rows = self._connection.execute(query.where(is_among(reviews.c.fingerprint, fingerprints))).all()
        lookalikes: dict[int, dict[int, Copy]] = {}
        for review_id, fingerprint, *values in sorted(rows, key=lambda row: row.id):
            lookalikes.setdefault(fingerprint, {})[review_id] = stored_copy(values)
        return lookalikes
