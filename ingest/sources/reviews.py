"""A table read as reviews."""

from collections.abc import Iterator

from ingest.sources.files import JudgedFile
from ingest.sources.parsing import ParsedRows, ReviewParser
from ingest.sources.rows import Rejection
from ingest.workers.pool import batched

ROWS_AT_ONCE = 5_000
_CHECKED_AT_ONCE = 50  # the first row will nearly always do


class ReviewFile(JudgedFile):
    def batches(self, size: int = ROWS_AT_ONCE) -> Iterator[ParsedRows]:
        return map(ReviewParser(self.layout).parse, batched(self.unparsed_rows(), size))

    def why_no_row(self) -> Rejection | None:
        """The first rejection, if every row is one."""
        if any(parsed.reviews.line for parsed in self.batches(_CHECKED_AT_ONCE)):
            return None
        return next(self.batches(1)).rejections[0]
