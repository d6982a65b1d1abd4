"""What came of storing some of a file's rows, whichever process stored them."""

from collections import Counter
from dataclasses import dataclass, field

from ingest.sources.intake import REJECTIONS_SHOWN
from ingest.sources.parsing import ParsedRows
from ingest.sources.rows import Rejection
from ingest.store.copies import Revisions


@dataclass
class Stored:
    revisions: Revisions = field(default_factory=Revisions)
    hotels: set[int] = field(default_factory=set)  # they got new reviews
    has_own_ids: bool = False
    rejected: int = 0
    rejections: list[Rejection] = field(default_factory=list)  # the first few
    unreadable: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, parsed: ParsedRows) -> "Stored":
        """What was rejected or unreadable."""
        shown = parsed.rejections[:REJECTIONS_SHOWN]
        return cls(rejected=len(parsed.rejections), rejections=shown, unreadable=parsed.unreadable)

    def reject(self, rejection: Rejection) -> None:
        self.add(Stored(rejected=1, rejections=[rejection]))

    def add(self, other: "Stored") -> None:
        self.revisions.add(other.revisions)
        self.hotels |= other.hotels
        self.has_own_ids |= other.has_own_ids
        self.rejected += other.rejected
        self.rejections = sorted([*self.rejections, *other.rejections])[:REJECTIONS_SHOWN]
        self.unreadable.update(other.unreadable)
