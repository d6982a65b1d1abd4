"""From paths to files of reviews and of hotels. Each is checked to its end before anything is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ingest.progress import Progress
from ingest.sources.account import Account
from ingest.sources.listings import ListingFile
from ingest.sources.options import ReadOptions
from ingest.sources.reviews import ReviewFile, open_review_files


@dataclass(frozen=True)
class OpenedFiles:
    reviews: list[ReviewFile] = field(default_factory=list)
    listings: list[ListingFile] = field(default_factory=list)

    @property
    def all(self) -> list[ReviewFile | ListingFile]:
        return [*self.reviews, *self.listings]

    @property
    def accounts(self) -> list[Account]:
        return [file.account for file in self.all]


def open_files(paths: Iterable[Path], options: ReadOptions, progress: Progress) -> OpenedFiles:
    return OpenedFiles(open_review_files(paths, options, progress))
