"""Reading the stored reviews that have not been read. The workers do the work, and this process only writes."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ingest.columnar import Whole, chosen_rows
from ingest.counting.columns import Aggregates, StoredReviews
from ingest.counting.count import count
from ingest.kept_reading import BatchNames, KeptInFolder
from ingest.publishing import Publication
from ingest.reading.findings import Findings, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.reader import effort_of, read
from ingest.store.aggregates import add_aggregates, add_term_mentions, term_mentions
from ingest.store.findings import save_findings
from ingest.store.runs import Run
from ingest.store.texts import review_batches, spread_sample
from ingest.workers.pool import Workers
from recommender.storage.word_index import IndexEntries, add_to_index

STAGE = "Reading and counting opinions"
EFFORT_SAMPLE = 1_000  # reviews


@dataclass(frozen=True)
class Task:
    reviews: StoredReviews
    first_new_id: int  # from it on, their words are not in the index
    kept: Findings | None = None  # from an interrupted run


@dataclass(frozen=True)
class Done:
    findings: Findings
    aggregates: Aggregates
    new_words: IndexEntries


@dataclass
class ReadTotals:
    """Of the batches that were saved."""

    effort: int = 0
    foreign_reviews: int = 0  # they had text in a language that the model does not know
    mentions: Counter[str] = field(default_factory=Counter)  # by term

    def add(self, other: "ReadTotals") -> None:
        self.effort += other.effort
        self.foreign_reviews += other.foreign_reviews
        self.mentions.update(other.mentions)


def read_and_count(task: Task, models: Models) -> Done:
    findings = task.kept or read(task.reviews.texts(), models)
    new = chosen_rows(task.reviews, task.reviews.id >= task.first_new_id)
    words = IndexEntries.of(new.hotel_id.tolist(), new.id.tolist(), new.title, new.liked, new.disliked, new.text)
    return Done(findings, count(task.reviews, findings.readings, findings.opinions), words)


def save(connection: Connection, done: Done) -> ReadTotals:
    save_findings(connection, done.findings)
    add_aggregates(connection, done.aggregates)
    add_to_index(connection, done.new_words)
    return ReadTotals(done.findings.effort, done.findings.foreign_reviews, term_mentions(done.aggregates.term_tallies))


def read_unread(
    run: Run, ids: Whole, first_new_id: int, models: Models, workers: Workers, publication: Publication
) -> ReadTotals:
    connection, total = run.connection, ReadTotals()
    kept, names, to_keep = KeptInFolder(run.database), BatchNames(models), deque[str | None]()

    def tasks() -> Iterator[Task]:
        for batch in review_batches(connection, ids):
            task = Task(batch, first_new_id, kept.load(name := names.of(batch)))
            to_keep.append(None if task.kept else name)
            yield task

    sample = spread_sample(connection, ids, EFFORT_SAMPLE) if len(ids) >= EFFORT_SAMPLE else []
    effort = workers.start(expected_effort, sample, len(ids), models)()  # where the reader is loaded
    with run.progress.stage(STAGE, effort) as advance:
        for done in workers.map(read_and_count, tasks(), models):
            if name := to_keep.popleft():
                kept.keep(name, done.findings)
            total.add(save(connection, done))
            publication.reading_reached(int(done.findings.readings.hotel_id[-1]))
            advance(done.findings.effort)
        add_term_mentions(connection, total.mentions)
    return total


def expected_effort(sample: Sequence[ReviewTexts], reviews: int, models: Models) -> int | None:
    """A count of reviews would mislead, since one in another language takes fifty times as long as an English one."""
    return effort_of(sample, models) * reviews // len(sample) if sample else None
