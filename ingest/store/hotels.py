"""The hotels of one run: telling which hotel a row is of, and saving what changed. It loads only what it needs."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from ingest.hotels.descriptions import Description, describe
from ingest.hotels.offers import listing_of_file
from ingest.sources.fields import HotelFacts, Listing
from ingest.store.bulk import insert_rows, next_id
from ingest.store.cities import CityStore
from ingest.store.former_hotels import former_hotel, remember_hotels
from ingest.store.hotel_records import Record, insert_records, load_records
from ingest.store.hotel_rows import save_facts, save_review_totals
from ingest.store.known_hotels import StoredHotels
from ingest.store.listings import Unsettled, attach_listings
from ingest.store.near_matches import save_near_matches
from recommender.domain.geometry import Point
from recommender.storage.tables import former_hotels, hotel_records, hotels


class _NewHotel(NamedTuple):
    id: int
    city_id: int
    name: str
    approximate: bool = False
    corrected: bool = False
    reviews: int = 0


@dataclass
class _Said:
    """What the rows of one source said under one description."""

    hotel_id: int | None  # None in a listing
    listings: dict[Listing, None] = field(default_factory=dict)  # a set in order


@dataclass
class _Changes:
    """Since the last save."""

    hotels: set[int] = field(default_factory=set)  # their records changed
    redescribed: set[int] = field(default_factory=set)  # and with them a name or a place, if it is like any other
    descriptions: set[Description] = field(default_factory=set)  # those that they gained or lost
    listing_sources: set[int] = field(default_factory=set)
    cities: set[int] = field(default_factory=set)


class HotelStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._first_id = self._next_id = next_id(connection, hotels)
        self._has_former = connection.scalar(select(former_hotels.c.id).limit(1)) is not None
        self._new: list[_NewHotel] = []
        self._said: dict[int, dict[Description, _Said]] = {}  # by source
        self._said_by_facts: dict[tuple[int, HotelFacts], _Said] = {}
        self._changes = _Changes()
        self._load()

    @property
    def new_hotels(self) -> int:
        return self._next_id - self._first_id

    def of(self, facts: HotelFacts, source_id: int) -> int:
        """The id of the hotel that a review is of. It raises AmbiguousHotelError."""
        said = self._note(facts, source_id, is_listed=False)
        assert said.hotel_id
        return said.hotel_id

    def add_listing(self, listed: Iterable[HotelFacts], source_id: int) -> None:
        """They get no id, and wait for `save` to attach them."""
        self._changes.listing_sources.add(source_id)
        for facts in listed:
            self._note(facts, source_id, is_listed=True)

    def insert_new(self) -> None:
        """Make room for the reviews that point to them. `save` fills in the rest."""
        self._cities.insert_new()
        insert_rows(self._connection, hotels, self._new)
        self._new = []

    def withdraw(self, source_id: int) -> None:
        self._forget(hotel_records.c.source_id == source_id)

    def remove(self, hotel_id: int) -> None:
        """Its listings wait again for reviews."""
        self._forget(hotel_records.c.hotel_id == hotel_id, ~hotel_records.c.is_listed)

    def merge(self, kept_id: int, other_id: int) -> None:
        """From now on the other's descriptions, and its id, lead to the one that is kept."""
        self._changes.hotels.add(kept_id)
        self._changes.redescribed.add(kept_id)
        self._unsettle(hotel_records.c.hotel_id == other_id)
        for table in (hotel_records, former_hotels):
            self._connection.execute(table.update().where(table.c.hotel_id == other_id).values(hotel_id=kept_id))
        merged = (hotels.c.id == other_id) | (hotels.c.merged_into == other_id)
        self._connection.execute(hotels.update().where(merged).values(merged_into=kept_id))
        corrected = select(hotels).where(hotels.c.id.in_([kept_id, other_id]), hotels.c.corrected)
        if right := self._connection.execute(corrected.order_by(hotels.c.id != kept_id)).first():
            self.correct(kept_id, Point(right.lat, right.lng))
        self._known = StoredHotels(self._connection, self._cities.index)

    def settle_listing(self, record_id: int, hotel_id: int) -> None:
        """The listed hotel is this one, in later files too."""
        [record] = self._unsettle(hotel_records.c.id == record_id)
        remember_hotels(self._connection, [record._replace(hotel_id=hotel_id)])
        self._changes.listing_sources.add(record.source_id)

    def correct(self, hotel_id: int, position: Point) -> None:
        hotel = hotels.c.id == hotel_id
        self._connection.execute(hotels.update().where(hotel).values(corrected=True, **position._asdict()))
        self._changes.cities.update(self._connection.scalars(select(hotels.c.city_id).where(hotel)))

    def save(self, touched: Collection[int]) -> set[int]:
        """`touched` are the hotels whose reviews changed. It gives those whose listed facilities may have."""
        self._flush()
        connection, changes, self._changes = self._connection, self._changes, _Changes()
        unsettled = Unsettled(changes.listing_sources, changes.redescribed, changes.descriptions)
        changed = changes.hotels | attach_listings(connection, self._cities.index, self._known, unsettled)
        save_near_matches(connection, self._known, changes.redescribed)
        moved_in = save_facts(connection, self._cities, changed)
        self._cities.save(changes.cities | moved_in | save_review_totals(connection, touched))
        self._cities.delete_unused()
        self._load()
        return changed

    def _load(self) -> None:
        self._cities = CityStore(self._connection)
        self._known = StoredHotels(self._connection, self._cities.index)

    def _note(self, facts: HotelFacts, source_id: int, is_listed: bool) -> _Said:
        key = source_id, facts._replace(listing=None) if facts.listing else facts  # a price can vary by row
        if not (said := self._said_by_facts.get(key)):
            description = describe(facts, self._known.city_of(facts) or self._cities.index.of(facts))
            of_source = self._said.setdefault(source_id, {})
            if description not in of_source:
                of_source[description] = _Said(None if is_listed else self._resolve(description, source_id))
            said = self._said_by_facts[key] = of_source[description]
        if facts.listing:
            said.listings[facts.listing] = None
        return said

    def _resolve(self, description: Description, source_id: int) -> int:
        hotel_id = self._known.described_alike(description, source_id) or self._identify(description, source_id)
        self._changes.hotels.add(hotel_id)
        return hotel_id

    def _identify(self, description: Description, source_id: int) -> int:
        matches = self._known.matches(description, source_id)
        known_id = self._known.surest(description.name, matches) or self._returned(description)
        hotel_id = known_id or self._add(description)
        self._known.add(hotel_id, description, source_id)
        self._changes.descriptions.add(description)
        if known_id or matches:
            self._changes.redescribed.add(hotel_id)
        return hotel_id

    def _returned(self, description: Description) -> int | None:
        if not self._has_former:
            return None
        hotel_id = former_hotel(self._connection, description, is_gone=lambda key: not self._known.fetch_hotel(key))
        if hotel_id:
            self._known.fetch_hotel(hotel_id)  # the index holds a hotel whole or not at all
        return hotel_id

    def _add(self, description: Description) -> int:
        self._new.append(_NewHotel(id=self._next_id, city_id=description.city.id, name=description.name))
        self._next_id += 1
        return self._new[-1].id

    def _flush(self) -> None:
        """A source that is read again adds no record that it already has."""
        self.insert_new()
        for source_id, of_source in self._said.items():
            stored = load_records(self._connection, self._cities.index, hotel_records.c.source_id == source_id)
            known = {record.description for record in stored.values()}
            records = (
                Record(source_id, said.hotel_id is None, said.hotel_id, description, listing_of_file(said.listings))
                for description, said in of_source.items()
                if description not in known
            )
            insert_records(self._connection, records)
        self._said, self._said_by_facts = {}, {}

    def _forget(self, *which: ColumnElement[bool]) -> None:
        remember_hotels(self._connection, (record for record in self._unsettle(*which) if not record.is_listed))
        self._connection.execute(hotel_records.delete().where(*which))
        self._has_former, self._known = True, StoredHotels(self._connection, self._cities.index)

    def _unsettle(self, *which: ColumnElement[bool]) -> list[Record]:
        """Notes what depends on records that are about to go or move, and gives them."""
        self._flush()
        records = list(load_records(self._connection, self._cities.index, *which).values())
        for record in records:
            if record.hotel_id:
                self._changes.hotels.add(record.hotel_id)
            if record.hotel_id and not record.is_listed:
                self._changes.redescribed.add(record.hotel_id)
                self._changes.descriptions.add(record.description)
        return records
