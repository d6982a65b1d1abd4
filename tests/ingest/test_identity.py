"""Which hotel a row is of, and which a listing is attached to, in a real database but without reading any review."""

from datetime import date

import pytest
from sqlalchemy import select

from ingest.hotels.identity import AmbiguousHotelError
from ingest.hotels.listings import ListingTally
from ingest.sources.fields import HotelFacts, Listing
from ingest.store.hotels import HotelStore
from ingest.store.listings import listing_tally
from recommender.domain.geometry import Point
from recommender.storage.database import Database
from recommender.storage.tables import cities, hotel_records, hotels, near_matches, sources

FERN = HotelFacts("The Fern Inn", "12 Gower Street Camden London WC1E 6HJ United Kingdom", position=Point(51.52, -0.13))
REGINA = HotelFacts("Hotel Regina", "2 place Haute 1st arr 75001 Paris France", position=Point(48.86, 2.33))


class Files:
    """Each call is a run of its own, with a new source."""

    def __init__(self, connection):
        self.connection, self.last = connection, 0

    def reviews(self, *facts):
        store = self._start()
        ids = [store.of(hotel, self.last) for hotel in facts]
        store.save(())
        return ids

    def listing(self, *facts):
        store = self._start()
        store.add_listing(facts, self.last)
        store.save(())
        return listing_tally(self.connection, [self.last])

    def correct(self, method, *arguments):
        store = HotelStore(self.connection)
        getattr(store, method)(*arguments)
        store.save(())

    def hotel(self, hotel_id=1):
        return self.connection.execute(select(hotels).where(hotels.c.id == hotel_id)).one()

    def near(self):
        return [tuple(pair) for pair in self.connection.execute(select(near_matches))]

    def _start(self):
        self.last += 1
        source = {"id": self.last, "name": "", "digest": str(self.last), "run_id": 1, "rows": 1, "removed": False}
        self.connection.execute(sources.insert().values(source))
        return HotelStore(self.connection)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return Database(tmp_path_factory.mktemp("identity") / "hotels.db")


@pytest.fixture
def files(database):
    with database.writing() as connection, connection.begin_nested() as undone:
        yield Files(connection)
        undone.rollback()


def priced(facts, price=100, **listing):
    return facts._replace(listing=Listing(price=price, **listing))


def test_one_hotel_across_spellings(files):
    spellings = ["Hôtel Fougère", "HOTEL FOUGERE", "H tel Foug re", "The Hotel-Fougère"]
    assert files.reviews(*(HotelFacts(name, city="Paris") for name in spellings)) == [1] * 4
    assert files.reviews(HotelFacts("Hôtel Fougère")) == [1]


@pytest.mark.parametrize(
    "other",
    [
        HotelFacts("The Fern Inn Hotel", "12 Gower St, London WC1E 6HJ"),
        HotelFacts("Fern Inn London", city="London"),
        HotelFacts("Fern Inn", "Gower Street", city="Londres"),
        HotelFacts("Fern Inn & Spa, a Wren Hotel", city="London", district="Camden"),
        HotelFacts("Fern Inn by Wren", position=Point(51.522, -0.131)),
        HotelFacts("Fern Inn", "12 Gower Street", city="London", position=Point(51.4, -0.2)),
        HotelFacts("Ферн Инн", "12 Gower Street, London"),
        HotelFacts("Fern Inn", city="Camden Town", position=Point(51.5201, -0.1301)),
    ],
    ids=str,
)
def test_another_site_writes_it_otherwise(files, other):
    assert files.reviews(FERN) == files.reviews(other) == [1]
    assert (files.hotel().name, files.hotel().address, files.near()) == (FERN.name, FERN.address, [])


@pytest.mark.parametrize(
    "other",
    [
        FERN._replace(name="The Fern Inn Annex"),
        FERN._replace(name="The Fern Inn - Apartments"),
        HotelFacts("Fern Inn", "40 Gower Street, London"),
        HotelFacts("Fern Inn", city="London", position=Point(51.527, -0.13)),
        HotelFacts("Fern Inn by Wren", city="London"),
    ],
    ids=str,
)
def test_a_doubt_keeps_them_apart_and_is_listed(files, other):
    assert (files.reviews(FERN), files.reviews(other), files.near()) == ([1], [2], [(1, 2)])


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (HotelFacts("Wren Inn 渋谷", city="Tokyo"), HotelFacts("Wren Inn 上野", city="Tokyo")),
        (HotelFacts("บ้านมี", city="Bangkok"), HotelFacts("บ้านมู", city="Bangkok")),
        (HotelFacts("Wren Inn", position=Point(51.5, -0.12)), HotelFacts("Wren Inn", position=Point(51.51, -0.13))),
        (HotelFacts("Hotel Wren", country="Austria"), HotelFacts("Hotel Wren", country="Schweiz")),
        (HotelFacts("Wren", city="Leeds"), HotelFacts("Wren", city="Bradford")),
        (HotelFacts("Wren", "12 Mill Lane, Leeds"), HotelFacts("Wren", "12 Station Road, Leeds")),
        (HotelFacts("Wren", page_key="site:1"), HotelFacts("Wren", page_key="site:2")),
        (HotelFacts("London Bridge Inn", city="London"), HotelFacts("Bridge Inn", city="London")),
        (FERN._replace(name="Tower A"), FERN._replace(name="Tower D")),
        (REGINA, HotelFacts("Hotel Regina", "18e arr., Paris")),
        (REGINA, REGINA._replace(name="Le Merle")),
    ],
    ids=str,
)
def test_different_hotels_stay_apart(files, one, other):
    assert (files.reviews(one), files.reviews(other)) == ([1], [2])


def test_a_crowd_of_namesakes_is_told_apart_by_position(files):
    crowd = [HotelFacts("Cosy room", city="Leeds", position=Point(53.7 + step / 200, -1.55)) for step in range(40)]
    assert files.reviews(*crowd) == list(range(1, 41))
    assert files.reviews(HotelFacts("COSY ROOM", city="Leeds", position=Point(53.8504, -1.5504))) == [31]


def test_a_page_knows_a_renamed_hotel(files):
    files.reviews(FERN._replace(page_key="site:fern"))
    assert files.reviews(HotelFacts("The Wren", page_key="site:fern")) == [1]


def test_a_row_that_could_be_either_namesake_is_refused(files):
    assert files.reviews(HotelFacts("Hotel Regina"), REGINA, HotelFacts("Hotel Regina", city="Milan")) == [1, 1, 2]
    with pytest.raises(AmbiguousHotelError, match="2 hotels are named Hotel Regina"):
        files.reviews(HotelFacts("Hotel Regina"))


def test_a_removed_file_leaves_nothing_that_only_it_gave(files):
    files.reviews(HotelFacts("Fern Inn", city="London"))
    files.reviews(priced(FERN, stars=3), HotelFacts("Ghost Inn", "3 Mill Lane, Bibury, United Kingdom"))
    assert (files.hotel().address, files.hotel().lat, files.hotel().price) == (FERN.address, 51.52, 100)
    files.correct("withdraw", 2)
    left = str([files.connection.execute(select(table)).all() for table in (hotels, hotel_records, cities)])
    assert [word for word in ("Gower", "51.52", "100.0", "The Fern", "Ghost", "Bibury") if word in left] == []
    assert files.hotel().name == "Fern Inn"


def test_a_removed_hotel_is_no_namesake_but_comes_back_under_its_id(files):
    south, north = (HotelFacts("Ghost Inn", city="Leeds", position=Point(lat, -1.55)) for lat in (53.7, 53.8))
    files.reviews(south)
    files.correct("withdraw", 1)
    assert files.reviews(north) == files.reviews(HotelFacts("Ghost Inn", city="Leeds")) == [2]
    assert files.reviews(south) == [1]


def test_a_merge_is_for_good(files):
    wren = HotelFacts("The Wren", "9 Keppel Street, London WC1E 7HT")
    files.reviews(FERN, wren)
    files.correct("merge", 2, 1)
    assert (files.hotel(2).name, files.hotel(2).address, files.hotel(1).merged_into) == (wren.name, wren.address, 2)
    assert files.reviews(FERN, HotelFacts("Fern Inn", city="London"), wren._replace(name="Fern Inn")) == [2, 2, 2]
    for source_id in (1, 2):
        files.correct("withdraw", source_id)
    assert files.reviews(FERN, wren) == [2, 2]


def test_a_listing_can_come_before_the_reviews_or_after(files):
    listed = priced(HotelFacts("Hôtel Regina - Wren Hotels", "1er arr., Paris"), stars=4)
    assert files.listing(listed, priced(HotelFacts("Fern Inn", city="London"), 80)) == ListingTally(kept=2)
    assert files.reviews(REGINA) == [1]
    assert (files.hotel().name, files.hotel().price, files.hotel().stars) == (REGINA.name, 100, 4)
    assert files.listing(priced(listed, 120)) == ListingTally(matched=1, priced=1)
    assert (files.hotel().price, files.hotel().stars) == (120, 4)
    files.correct("withdraw", 3)
    assert files.hotel().price == 100


def test_the_newest_price_wins_with_its_own_currency(files):
    files.reviews(FERN)
    files.listing(priced(FERN, 90, currency="GBP", price_date=date(2024, 5, 1)))
    files.listing(priced(FERN, 70, currency="EUR", price_date=date(2023, 5, 1)))
    hotel = files.hotel()
    assert (hotel.price, hotel.currency, hotel.price_date) == (90, "GBP", date(2024, 5, 1))
    files.listing(priced(FERN, 95))
    assert (files.hotel().price, files.hotel().currency, files.hotel().price_date) == (95, None, None)


@pytest.mark.parametrize(
    ("rows", "price"),
    [
        ([priced(FERN, 110), priced(FERN, 100)], 100),
        ([priced(FERN, 100), priced(FERN, 400)], None),
        ([priced(FERN._replace(name="Fern Inn Apartments"))], None),
        ([priced(HotelFacts("Fern Inn", city="London", page_key=f"site:{page}")) for page in "ab"], None),
        ([priced(HotelFacts("Fern Inn", city="London", district=where)) for where in ("Camden", "Ealing")][::-1], 100),
        ([priced(HotelFacts(name, district=where)) for name, where in [("Fern Inn", "Ealing"), ("A", "Camden")]], None),
        ([priced(HotelFacts(name)) for name in ("Fern Inn", *"ABCDEFGHIJKL")], None),
    ],
    ids=["twice", "at odds", "offshoot", "rivals", "namesake", "other district", "some other city"],
)
def test_a_wrong_price_is_worse_than_none(files, rows, price):
    files.reviews(FERN)
    files.listing(*rows)
    assert files.hotel().price == price


def test_a_list_that_names_no_city_is_of_the_city_of_its_hotels(files):
    names = ["Alder", "Birch", "Cedar", "Elm", "Hazel"]
    files.reviews(*(HotelFacts(name, city="Leeds") for name in names), HotelFacts("Rowan", city="Milan"))
    assert files.listing(*(priced(HotelFacts(name)) for name in [*names, "Rowan"])).matched == 5
    assert files.hotel(6).price is None


def test_a_doubtful_listing_is_settled_for_later_files_too(files):
    listed = HotelFacts("Wren Premier Fern Inn", city="London")
    files.reviews(FERN)
    assert files.listing(priced(listed)) == ListingTally(doubtful=1)
    files.correct("settle_listing", 2, 1)
    assert files.hotel().price == 100
    files.listing(priced(listed, 120))
    assert files.hotel().price == 120
