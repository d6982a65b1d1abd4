import pytest
from sqlalchemy import event

from ingest.store.places import index_places
from recommender.directory.cities import find_city
from recommender.directory.places import suggest_places
from recommender.directory.typed_places import UnknownPlaceError, find_place
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot


@pytest.fixture(scope="module")
def data(cities_db):
    with snapshot(Database(str(cities_db))) as data:
        yield data


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Liverpool Street station", "Liverpool Street"),
        ("Liverpool St", "Liverpool Street"),
        ("London Bridge station", "London Bridge"),
        ("the Louvre", "Louvre"),
        ("hotels near Big Ben", "Big Ben"),
        ("Eiffel Tower Paris", "Eiffel Tower"),
        ("eifel tower, Paris, France", "Eiffel Tower"),
        ("Duomo di Milano", "Duomo"),
        ("Paris France", "Paris"),
        ("Wien, Österreich", "Vienna"),
        ("London UK", "London"),
        ("centre of Vienna", "Vienna"),
        ("central Amsterdam", "Amsterdam"),
        ("Amsterdam Central", "Amsterdam Centraal"),
        ("Paris 8e", "8th arrondissement"),
        ("Barcelona airport", "Barcelona International Airport"),
        ("Roissy", "Charles de Gaulle International Airport"),
        ("Beauvais airport", "Paris Beauvais Tille Airport"),
        ("Heathrow Terminal 5", "London Heathrow Airport"),
        ("Amsterdm", "Amsterdam"),
        ("Padding", "Paddington"),
    ],
)
def test_a_place_is_found_as_people_type_it(data, typed, name):
    place = find_place(data, typed)
    assert (place.name, place.covered) == (name, True)


@pytest.mark.parametrize(
    ("typed", "within"),
    [("Oxford", "United Kingdom"), ("Luton", "United Kingdom"), ("Lyon", "France"), ("Paris TX", "TX, United States")],
)
def test_a_town_is_not_taken_for_its_namesake(data, typed, within):
    place = find_place(data, typed, find_city(data, "London").id)
    assert (place.kind, place.within) == ("town", within)


def test_the_city_on_show_settles_a_common_name(data):
    found = [find_place(data, "central station", find_city(data, city).id).name for city in ("Milan", "Amsterdam")]
    assert found == ["Milano Centrale", "Amsterdam Centraal"]
    assert find_place(data, "airport", find_city(data, "Vienna").id).name == "Vienna International Airport"


@pytest.mark.parametrize(
    ("typed", "message", "first"),
    [
        ("Milan airport", "more than one place", ["Malpensa International Airport", "Linate Airport"]),
        ("Kew", "more than one place", ["Kew Gardens", "Kew"]),
        ("Louvre London", "do not know", ["Louvre", "London"]),
        ("Oxford station", "do not know", ["Oxford"]),
        ("Paris 21", "do not know", ["Paris"]),
        ("France", "too large", ["Paris"]),
        ("{0} Xyzzy", "“{0} Xyzzy”", []),
    ],
)
def test_a_refusal_carries_its_suggestions(data, typed, message, first):
    with pytest.raises(UnknownPlaceError) as refusal:
        find_place(data, typed)
    assert (refusal.value.typed, message in str(refusal.value)) == (typed, True)
    assert [place.name for place in refusal.value.suggestions][: len(first) or None] == first


@pytest.mark.parametrize(
    ("typed", "name"), [("the Lou", "Louvre"), ("Eiffel Tower Par", "Eiffel Tower"), ("Vie", "Vienna")]
)
def test_suggestions_follow_the_same_names(data, typed, name):
    assert suggest_places(data, typed)[0].name == name


def test_places_are_not_indexed_again_while_the_cities_stay(data):
    statements = []
    event.listen(data.connection, "before_cursor_execute", lambda *call: statements.append(call[2].split()[0]))
    index_places(data.connection)
    assert statements == ["SELECT", "SELECT"]
