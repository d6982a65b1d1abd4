"""A table read as reviews."""

from collections.abc import Iterator

from ingest.sources.fields import Review
from ingest.sources.files import JudgedFile
from ingest.sources.parsing import ReviewParser
from ingest.sources.rows import Rejection


class ReviewFile(JudgedFile):
    def __iter__(self) -> Iterator[Review | Rejection]:
        parse = ReviewParser(self.layout).parse
        for row in self.unparsed_rows():
            yield row if isinstance(row, Rejection) else parse(row)
