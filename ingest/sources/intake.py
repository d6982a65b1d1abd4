"""The tally of a run's rows, which a dry run keeps too."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ingest.sources.listings import ListingFile
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection

REJECTIONS_SHOWN = 100


@dataclass(frozen=True)
class RejectedRow:
    file: str
    line: int
    reason: str


@dataclass(kw_only=True)
class Intake:
    """What became of the rows of all the files in a run."""

    rows: int = 0
    added: int = 0
    duplicates: int = 0
    rejected: int = 0
    rejections: list[RejectedRow] = field(default_factory=list)  # the first few
    unreadable: dict[str, int] = field(default_factory=dict)  # for each field, the rows that were kept without it

    def reject(self, file: ReviewFile | ListingFile, rejection: Rejection) -> None:
        self.rejected += 1
        if len(self.rejections) < REJECTIONS_SHOWN:
            self.rejections.append(RejectedRow(file.table.name, rejection.line, rejection.reason))

    def count_unreadable(self, fields: Iterable[str]) -> None:
        for name in fields:
            self.unreadable[name] = self.unreadable.get(name, 0) + 1
