"""Workers parse and store a file's rows. This process only tells each row's hotel, and deals the rows out by hotel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection

from ingest.cluster.crew import Crew
from ingest.hotels.identity import AmbiguousHotelError
from ingest.progress import Advance
from ingest.sources.duplicates import mark
from ingest.sources.fields import HotelFacts
from ingest.sources.hotel_parsing import HotelParser
from ingest.sources.layout import Layout
from ingest.sources.parsing import ReviewParser
from ingest.sources.reviews import ReviewFile
from ingest.sources.rows import Rejection, Row
from ingest.store.arrivals import Arrivals, Destination
from ingest.store.hotels import HotelStore
from ingest.store.stored import Stored

LANES_A_WORKER = 2


@dataclass
class _Hand:
    """Rows as columns. A row's id is set here, so that the reviews keep the file's order whoever stores them."""

    ids: list[int] = field(default_factory=list)
    hotel_ids: list[int] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    cells: list[Sequence[Any]] = field(default_factory=list)


@dataclass
class _Lane:
    """The rows of some hotels. They are stored one hand after another, since a duplicate must find its original."""

    hand: _Hand = field(default_factory=_Hand)
    wait: Callable[[], Stored] = Stored


class Dealer:
    def __init__(self, crew: Crew, hotels: HotelStore, file: ReviewFile, to: Destination) -> None:
        self._crew, self._hotels, self._file, self._to = crew, hotels, file, to
        self._parser, self._hotel_parser = ReviewParser(file.layout), HotelParser(file.layout)
        self._known: dict[HotelFacts, int] = {}
        self._stored = Stored()

    def store(self, advance: Advance) -> Stored:
        lanes = [_Lane() for _ in range(LANES_A_WORKER * self._crew.workers.count)]
        full_hand = self._file.rows_at_once
        for review_id, row in enumerate(self._file.unparsed_rows(), self._to.first_id):
            hotel_id = row if isinstance(row, Rejection) else self._hotel_of(row)
            if isinstance(hotel_id, Rejection):
                self._stored.reject(hotel_id)
                continue
            assert isinstance(row, Row)
            lane = lanes[hotel_id % len(lanes)]
            lane.hand.ids.append(review_id)
            lane.hand.hotel_ids.append(hotel_id)
            lane.hand.lines.append(row.line)
            lane.hand.cells.append(row.cells)
            if len(lane.hand.ids) == full_hand:
                self._deal(lane)
                advance(full_hand)
        for lane in lanes:
            self._deal(lane)
        for lane in lanes:
            self._stored.add(lane.wait())
        return self._stored

    def _hotel_of(self, row: Row) -> int | Rejection:
        """A hotel's first row is parsed whole, because a rejected row makes no hotel."""
        hotel = self._hotel_parser.parse(row)
        if not isinstance(hotel, str) and (known := self._known.get(hotel.facts)):
            return known
        parsed = self._parser.parse([row])
        if parsed.rejections:
            return parsed.rejections[0]
        [facts] = parsed.reviews.hotel
        try:
            return self._known.setdefault(facts, self._hotels.of(facts, self._to.source_id))
        except AmbiguousHotelError as error:
            return Rejection(row.line, str(error))

    def _deal(self, lane: _Lane) -> None:
        self._stored.add(lane.wait())
        self._hotels.insert_new()
        lane.wait = self._crew.start(_store_hand, Stored, lane.hand, self._file.layout, self._to)
        lane.hand = _Hand()


def _store_hand(connection: Connection, hand: _Hand, layout: Layout, to: Destination) -> Stored:
    parsed = ReviewParser(layout).parse(list(map(Row, hand.lines, hand.cells)))
    arrivals, places = Arrivals(connection, to, is_shared=True), parsed.reviews.place
    arrivals.stored.add(Stored.of(parsed))
    marked = mark(parsed.reviews, [hand.hotel_ids[place] for place in places])
    arrivals.store(marked, [hand.ids[place] for place in places])
    return arrivals.stored
