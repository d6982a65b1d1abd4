"""Workers index, read, count and write their own hotels' reviews."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select

from ingest.cluster.crew import Crew
from ingest.cluster.kept_in_table import KeptInTable
from ingest.cluster.staging import update_statistics
from ingest.kept_reading import BatchNames
from ingest.progress import Progress
from ingest.reading.models import Models
from ingest.store.aggregates import add_term_mentions
from ingest.store.repeats import Marking, mark_repeats
from ingest.store.texts import review_batches, sample_texts, unread_ids
from ingest.unread import EFFORT_SAMPLE, STAGE, ReadTotals, Task, expected_effort, read_and_count, save
from recommender.storage.tables import reviews

TASK_REVIEWS = 5_000
FEWEST_TASKS_A_WORKER = 8  # so that a small file is shared out too


@dataclass(frozen=True)
class Share:
    """What came of some hotels' reviews."""

    marking: Marking = field(default_factory=Marking)
    read: ReadTotals = field(default_factory=ReadTotals)

    def add(self, other: "Share") -> None:
        self.marking.new_repeats.update(other.marking.new_repeats)
        self.marking.changed_hotels.update(other.marking.changed_hotels)
        self.read.add(other.read)


def read_all(crew: Crew, models: Models, first_new_id: int, progress: Progress) -> Share:
    KeptInTable(crew.staging).create()
    update_statistics(crew.staging)
    per_hotel = select(reviews.c.hotel_id, func.count()).group_by(reviews.c.hotel_id).order_by(reviews.c.hotel_id)
    total, sizes = Share(), Counter(dict(crew.staging.execute(per_hotel).all()))
    shares = _shares(sizes, min(TASK_REVIEWS, sizes.total() // (FEWEST_TASKS_A_WORKER * crew.workers.count)))
    effort = crew.workers.start(expected_effort, sample_texts(crew.staging, EFFORT_SAMPLE), sizes.total(), models)()
    with progress.stage(STAGE, effort) as advance:
        for share in crew.map(_read_hotels, Share, shares, first_new_id, models):
            total.add(share)
            advance(share.read.effort)
    add_term_mentions(crew.staging, total.read.mentions)
    update_statistics(crew.staging)
    return total


def _shares(sizes: Counter[int], reviews_each: int) -> Iterator[list[int]]:
    hotel_ids, held = [], 0
    for hotel_id, size in sizes.items():
        hotel_ids.append(hotel_id)
        if (held := held + size) >= reviews_each:
            yield hotel_ids
            hotel_ids, held = [], 0
    if hotel_ids:
        yield hotel_ids


def _read_hotels(connection: Connection, hotel_ids: list[int], first_new_id: int, models: Models) -> Share:
    share = Share(mark_repeats(connection, hotel_ids))
    kept, names = KeptInTable(connection), BatchNames(models)
    for batch in review_batches(connection, unread_ids(connection, hotel_ids), fewest=1):
        name = names.of(batch)
        task = Task(batch, first_new_id, kept.load(name))
        done = read_and_count(task, models)
        if not task.kept:
            kept.keep(name, done.findings)
        share.read.add(save(connection, done))
    return share
