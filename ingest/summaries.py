"""What a run did. These fields are the ones that `--json` prints and that the history keeps."""

from dataclasses import dataclass, field

from ingest.hotels.listings import ListingTally
from ingest.sources.account import Account
from ingest.sources.intake import Intake


@dataclass(frozen=True, kw_only=True)
class Change:
    """A hotel's score on one aspect, before and after the run."""

    hotel: str
    aspect: str
    before: float
    after: float


@dataclass(frozen=True, kw_only=True)
class Flood:
    """A hotel that got several reviews which repeat one guest or one text."""

    hotel: str
    repeats: int


@dataclass(kw_only=True)
class Outcome:
    """What the database serves after a run of any kind."""

    hotels: int
    reviews: int
    cities: list[str]  # those with most hotels first
    changes: list[Change]


@dataclass(kw_only=True)
class IngestSummary(Outcome, Intake):
    listed_rows: int  # those of hotels without reviews, which are neither added nor duplicates
    listed: ListingTally
    updated: int  # of the duplicates, those that edited, completed or replaced a stored review
    skipped: list[str]  # the files that had been ingested before, and read the same way
    other_language: int  # of the reviews that were read, those with text that had to be skipped
    refit: str | None  # why the models were fitted and every review was read, if they were
    new_hotels: int
    repeats: int  # reviews that this run found to repeat one guest or one text; they are stored but not counted
    floods: list[Flood]  # the biggest few
    accounts: list[Account] = field(default_factory=list)  # how each file was read


@dataclass(kw_only=True)
class Correction(Outcome):
    action: str


@dataclass(kw_only=True)
class Removal(Correction):
    removed: int  # reviews


@dataclass(kw_only=True)
class Merger(Correction):
    hotel_id: int  # of the one that is kept
    duplicates: int  # reviews that both hotels held, and that are now one
