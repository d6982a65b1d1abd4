"""The tally of a run's rows, which a dry run keeps too."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ingest.sources.reviews import Rejection, ReviewFile

REJECTIONS_SHOWN = 100


@dataclass
class Intake:
    """What became of the rows of all the files in a run."""

    rows: int = 0
    added: int = 0
    duplicates: int = 0
    rejected: int = 0
    rejections: list[dict[str, Any]] = field(default_factory=list)
    unreadable: Counter[str] = field(default_factory=Counter)
    completed_hotels: set[int] = field(default_factory=set)  # where a copy added details to a stored review

    def summary(self) -> dict[str, Any]:
        counts = {name: getattr(self, name) for name in ("rows", "added", "duplicates", "rejected", "rejections")}
        return counts | {"unreadable": dict(self.unreadable)}

    def reject(self, file: ReviewFile, rejection: Rejection) -> None:
        self.rejected += 1
        if len(self.rejections) < REJECTIONS_SHOWN:
            self.rejections.append({"file": file.table.name, **rejection._asdict()})
