"""A table of hotels that has no reviews."""

from collections.abc import Iterator

from ingest.sources.fields import ListedHotel
from ingest.sources.files import JudgedFile
from ingest.sources.hotel_parsing import HotelParser
from ingest.sources.layout import KnownHotels
from ingest.sources.rows import Rejection, Row
from ingest.sources.values import clean_name, plain


class ListingFile(JudgedFile):
    def __iter__(self) -> Iterator[ListedHotel | Rejection]:
        parser = HotelParser(self.layout)
        for row in self.unparsed_rows():
            if isinstance(row, Rejection):
                yield row
            elif isinstance(hotel := parser.parse(row), str):
                yield Rejection(row.line, hotel)
            else:
                yield ListedHotel(row.line, hotel.facts, hotel.unreadable)

    def why_no_row(self) -> Rejection | None:
        """The first rejection, if every row is one."""
        if all(isinstance(row, Rejection) for row in self):
            return next(row for row in self if isinstance(row, Rejection))
        return None

    def known_hotels(self) -> KnownHotels:
        """For a file of reviews that names its hotels only by their ids."""
        parser, number, by_id = HotelParser(self.layout), self.layout.columns["hotel_id"], {}
        for row in (row for row in self.unparsed_rows() if isinstance(row, Row)):
            if (key := clean_name(plain(row.cells[number]))) and not isinstance(hotel := parser.parse(row), str):
                by_id[key] = hotel.facts
        return KnownHotels(file=self.table.name, digest=self.table.digest, by_id=by_id)
