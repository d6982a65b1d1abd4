"""Reading the stored reviews that have not been read. The workers read and count, and this process only writes."""

from collections import Counter, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from ingest.counting.columns import Aggregates, StoredReviews
from ingest.counting.count import count
from ingest.kept_reading import KeptReading, keep_findings, load_findings
from ingest.reading.findings import Findings, Whole
from ingest.reading.models import Models
from ingest.reading.reader import effort_of, read
from ingest.store.aggregates import add_aggregates, add_term_mentions, drop_outranked_quotes, term_mentions
from ingest.store.findings import save_findings
from ingest.store.runs import Run
from ingest.store.texts import review_batches, spread_sample
from ingest.workers.pool import Workers

EFFORT_SAMPLE = 1_000  # reviews


@dataclass(frozen=True)
class Task:
    reviews: StoredReviews
    kept: Findings | None  # from an interrupted run


@dataclass(frozen=True)
class Done:
    findings: Findings
    aggregates: Aggregates


def read_and_count(task: Task, models: Models) -> Done:
    findings = task.kept or read(task.reviews.texts(), models)
    return Done(findings, count(task.reviews, findings.readings, findings.opinions))


def read_unread(run: Run, ids: Whole, hotel_ids: Collection[int], models: Models, workers: Workers) -> int:
    """Gives the number of reviews that had text in a language that the model does not know."""
    kept, files = KeptReading(run.database, models), deque[Path]()

    def tasks() -> Iterator[Task]:
        for batch in review_batches(run.connection, ids):
            files.append(kept.file_for(batch))
            yield Task(batch, load_findings(files[-1]))

    foreign_reviews, mentions = 0, Counter[str]()
    with run.progress.stage("Reading and counting opinions", _expected_effort(run, ids, models)) as advance:
        for done in workers.map(read_and_count, tasks(), models):
            keep_findings(files.popleft(), done.findings)
            save_findings(run.connection, done.findings)
            add_aggregates(run.connection, done.aggregates)
            mentions.update(term_mentions(done.aggregates.term_tallies))
            foreign_reviews += done.findings.foreign_reviews
            advance(done.findings.effort)
        add_term_mentions(run.connection, mentions)
        drop_outranked_quotes(run.connection, hotel_ids)
    return foreign_reviews


def _expected_effort(run: Run, ids: Whole, models: Models) -> int | None:
    """A count of reviews would mislead, since one in another language takes fifty times as long as an English one."""
    if len(ids) < EFFORT_SAMPLE:
        return None
    sample = spread_sample(run.connection, ids, EFFORT_SAMPLE)
    return effort_of(sample, models) * len(ids) // len(sample)
