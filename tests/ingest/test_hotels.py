import pytest

from ingest.hotels.cities import CityIndex
from ingest.hotels.names import restore_name
from ingest.hotels.positions import PlacedHotel, stray_hotels
from ingest.sources.fields import HotelFacts
from recommender.domain.geometry import Point
from tests.support import review, run, run_json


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
        ({"address": "8 avenue de Lyon, 89450 Vézelay, France"}, "Vézelay"),
        ({"address": "8 avenue de Lyon 89450 Vézelay France"}, "Vézelay"),
        ({"address": "2 rue Haute Zac Paris Sud, 77700 Magny-le-Hongre, France"}, "Magny-le-Hongre"),
        ({"address": "Via Roma 5 Milano, Lombardia, Italy"}, "Milan"),
        ({"address": "Lyon, Rhône, France"}, "Lyon"),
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


def test_hotels_of_different_streets_on_one_spot_are_strays():
    spot = Point(51.5, -0.1)
    streets = ["1 Gower Street", "1 Gower St, London"]
    neighbours = [PlacedHotel(number, street, None, spot) for number, street in enumerate(streets)]
    assert stray_hotels(neighbours, spot) == set()
    assert stray_hotels([neighbours[0], PlacedHotel(2, "80 Mill Lane", None, spot)], spot) == {0, 2}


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
