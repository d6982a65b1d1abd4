import tempfile
from pathlib import Path

import pytest

from ingest.hotels.cities import CityIndex
from ingest.hotels.identity import AmbiguousHotelError
from ingest.hotels.names import restore_name
from ingest.sources.fields import HotelFacts
from ingest.store.hotels import HotelStore
from recommender.domain.geometry import Point
from recommender.storage.database import Database
from tests.support import review, run, run_json


def ids(*facts):
    with tempfile.TemporaryDirectory() as folder, Database(Path(folder, "ids.db")).writing() as connection:
        hotels = HotelStore(connection)
        return [hotels.of(hotel, 1) for hotel in facts]


@pytest.mark.parametrize(
    ("facts", "city"),
    [
        ({"city": "LISBON"}, "Lisbon"),
        ({"address": "1 Bath Road Hounslow London TW6 2AB United Kingdom"}, "London"),
        ({"address": "5 London Road, Brighton, United Kingdom"}, "Brighton"),
        ({"address": "3 rue de Vienne 8th arr 75008 Paris France", "position": Point(48.87, 2.32)}, "Paris"),
        ({"address": "Ring 1, 1010 Wien, Austria"}, "Vienna"),
        ({"address": "12 Pike St, Seattle, Washington 98101"}, "Seattle"),
        ({"address": "3 Mill Lane, Bibury, United Kingdom"}, "Bibury"),
        ({"position": Point(51.5144, -0.1353)}, "London"),  # not Soho
        ({"position": Point(35.69, 139.70)}, "Tokyo"),
        ({}, "Unknown city"),
    ],
)
def test_the_city(facts, city):
    assert CityIndex([]).of(HotelFacts("Inn", **facts)).name == city


def test_cities_keep_their_identity_and_namesakes_stay_apart():
    index = CityIndex([])
    found = [
        index.of(HotelFacts("Inn", city=name, position=position)).id
        for name, position in [
            ("Vienna", None),
            ("Wien", None),
            ("Portland", Point(43.66, -70.26)),
            ("Portland", Point(45.5, -122.7)),
        ]
    ]
    assert [index.labels(found)[city_id] for city_id in found] == ["Vienna", "Vienna", "Portland, ME", "Portland, OR"]


@pytest.mark.parametrize(
    ("stripped", "restored"),
    [
        ("H tel Champs lys es Plaza", "Hôtel Champs Élysées Plaza"),
        ("H tel France d Antin Op ra", "Hôtel France d'Antin Opéra"),
        ("St Paul s Hotel", "St Paul's Hotel"),
        ("K K Hotel George", "K K Hotel George"),
    ],
)
def test_lost_letters_come_back(stripped, restored):
    assert restore_name(stripped) == restored


def test_one_hotel_across_spellings():
    spellings = ["Hôtel Fougère", "HOTEL FOUGERE", "H tel Foug re", "The Hotel-Fougère"]
    assert ids(*(HotelFacts(name, city="Paris") for name in spellings), HotelFacts("Hôtel Fougère")) == [1] * 5


def test_one_hotel_across_ways_to_write_its_address():
    full = HotelFacts("Fern Inn", "12 Gower Street Camden London WC1E 6HJ United Kingdom")
    assert ids(full, HotelFacts("The Fern Inn Hotel", "12 Gower St, London WC1E 6HJ")) == [1, 1]


def test_namesakes_and_neighbours_stay_apart():
    here = Point(48.86, 2.33)
    regina = HotelFacts("Hotel Regina", "2 place Haute 75001 Paris France", position=here)
    others = [
        HotelFacts("Hotel Regina", "90 rue Basse 75018 Paris France", position=Point(48.89, 2.34)),
        HotelFacts("Hotel Regina", city="Milan"),
        regina._replace(name="Regina Annex"),
    ]
    assert ids(regina, *others) == [1, 2, 3, 4]
    with pytest.raises(AmbiguousHotelError, match="3 hotels are named Hotel Regina"):
        ids(regina, *others, HotelFacts("Hotel Regina"))


def test_a_stray_position_is_marked_until_the_operator_corrects_it(any_db, add):
    def at(name, number, lat):
        return review(name, "Nice", address=f"{number} Gower Street London WC1E 6HJ", lat=lat, lng=-0.13)

    rows = [at("One", 1, 51.521), at("Two", 2, 51.522), at("Three", 3, 51.523), at("Stray", 4, 51.6)]
    add(any_db, rows)
    assert [hotel["name"] for hotel in run_json("status", "--db", any_db)["approximate"]] == ["Stray"]
    run("locate", "stray", "--at", "51.524,-0.13", "--db", any_db)
    add(any_db, [row | {"liked": "Lovely"} for row in rows])
    nearest = run_json("recommend", "--near", "51.524,-0.13", "--sort", "nearest", "--db", any_db)["results"][0]
    assert (nearest["name"], nearest["distance_km"], nearest["approximate"]) == ("Stray", 0, False)
