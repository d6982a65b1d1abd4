"""A table read as reviews."""

from collections.abc import Iterator

from ingest.sources.files import JudgedFile
from ingest.sources.parsing import ParsedRows, ReviewParser
from ingest.sources.rows import Rejection
from ingest.workers.pool import batched

ROWS_AT_ONCE = 5_000
CHARACTERS_AT_ONCE = 10_000_000  # some scrapers keep a whole page beside each review
_PARSED_AT_ONCE = 500  # so that their cells stay in the processor's cache
_CHECKED_AT_ONCE = 50  # the first row will nearly always do


class ReviewFile(JudgedFile):
    @property
    def rows_at_once(self) -> int:
        return min(ROWS_AT_ONCE, CHARACTERS_AT_ONCE // (self.row_characters + 1) + 1)

    def batches(self, size: int | None = None) -> Iterator[ParsedRows]:
        size = size or self.rows_at_once
        slices = map(ReviewParser(self.layout).parse, batched(self.unparsed_rows(), min(size, _PARSED_AT_ONCE)))
        return map(ParsedRows.joined, batched(slices, max(size // _PARSED_AT_ONCE, 1)))

    def why_no_row(self) -> Rejection | None:
        """The first rejection, if every row is one."""
        if any(parsed.reviews.line for parsed in self.batches(_CHECKED_AT_ONCE)):
            return None
        return next(self.batches(1)).rejections[0]
