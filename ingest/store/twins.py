"""Making one review of the twins that different exports gave."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator

from sqlalchemy import ColumnElement, Connection, or_, select, true

from ingest.sources.duplicates import Copy
from ingest.sources.twins import are_twins, fullest, search_keys, share_an_id
from ingest.store.copies import COPY_COLUMNS, HeldReview, load_reviews, stored_copy
from recommender.domain.months import UNDATED, month_of_iso
from recommender.storage.tables import reviews

MOST_COMPARED = 100  # of the reviews that open alike, so that a flood costs no more than other reviews


def fold_twins(connection: Connection, hotel_id: int, is_arrival: ColumnElement[bool]) -> list[HeldReview]:
    """The hotel's reviews that change: each twin hands its copies to the one that was there before it."""
    of_hotel = reviews.c.hotel_id == hotel_id
    arrivals = _copies(connection, of_hotel & is_arrival)
    if not arrivals:
        return []
    earlier = _copies(connection, of_hotel & ~is_arrival & _could_match(list(arrivals.values())))
    pairs = dict(_lookalikes(earlier, arrivals))
    held = load_reviews(connection, set(pairs).union(*pairs.values()))
    changed: dict[int, HeldReview] = {}
    for arrival_id, candidate_ids in pairs.items():
        arrival, candidates = held[arrival_id], (held[candidate_id] for candidate_id in candidate_ids)
        if twin := next((candidate for candidate in candidates if _is_twin(candidate, arrival)), None):
            for source_id, copy in arrival.copies.items():
                twin.copies[source_id] = fullest([twin.copies.get(source_id, copy), copy])
            arrival.copies = {}
            changed |= {twin.id: twin, arrival.id: arrival}
    return list(changed.values())


def _copies(connection: Connection, which: ColumnElement[bool]) -> dict[int, Copy]:
    query = select(reviews.c.id, *COPY_COLUMNS).where(which).order_by(reviews.c.id)
    return {review_id: stored_copy(values) for review_id, *values in connection.execute(query)}


def _could_match(arrivals: list[Copy]) -> ColumnElement[bool]:
    """It spares a refresh the reviews of other years."""
    if any(copy.is_date_rough or not copy.date for copy in arrivals):
        return true()
    months = [month_of_iso(copy.date) for copy in arrivals]
    may_be_edited = [reviews.c.own_mark.is_not(None)] if any(copy.own_mark for copy in arrivals) else []
    is_near = reviews.c.month.between(min(months) - 1, max(months) + 1)
    return or_(is_near, reviews.c.month == UNDATED, reviews.c.is_date_rough, *may_be_edited)


def _lookalikes(earlier: dict[int, Copy], arrivals: dict[int, Copy]) -> Iterator[tuple[int, list[int]]]:
    """For each arrival that has any, the reviews before it that share a key. Those that share more come first."""
    with_key: defaultdict[Hashable, deque[int]] = defaultdict(lambda: deque(maxlen=MOST_COMPARED))
    for review_id, copy in (earlier | arrivals).items():
        groups = [with_key[key] for key in search_keys(copy)]
        if review_id in arrivals and (shared := Counter(other for group in groups for other in group)):
            yield review_id, [other for other, _ in shared.most_common()]
        for group in groups:
            group.append(review_id)


def _is_twin(known: HeldReview, arrival: HeldReview) -> bool:
    """Two rows of one file are two reviews, unless they have one id."""
    pairs = [(ours, theirs) for ours in known.copies.values() for theirs in arrival.copies.values()]
    is_elsewhere = known.copies.keys().isdisjoint(arrival.copies)
    return any(share_an_id(*pair) or (is_elsewhere and are_twins(*pair)) for pair in pairs)
