"""What is made of the reader's marks. They are written out here as in the examples, so no model is involved."""

from dataclasses import replace

import pytest

from recommender.directory.cities import find_city
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from recommender.wishes.reading import interpret
from tests.marks import marked


@pytest.fixture(scope="module")
def read(cities_db):
    with snapshot(Database(str(cities_db))) as data:
        yield lambda line, city="London", **how: interpret(data, marked(line, **how), find_city(data, city).id)


@pytest.mark.parametrize(
    ("line", "city", "name"),
    [
        ("[the Eiffel tower|@place]", "London", "Eiffel Tower"),
        ("[Torre Eiffel|@place]", "Paris", "Eiffel Tower"),
        ("[Eiffelturm|@place]", "Paris", "Eiffel Tower"),
        ("[eifel tower|@place]", "Paris", "Eiffel Tower"),
        ("住在[埃菲尔铁|@place]塔附近", "Paris", "Eiffel Tower"),
        ("[Лувром|@place]", "Paris", "Louvre"),
        ("[Louvre museum|@place]", "Paris", "Louvre"),
        ("near [Covent|@place] Garden", "London", "Covent Garden"),
        ("[kings cross stn|@place]", "London", "King's Cross"),
        ("[Tower Bridge|@place]", "London", "Tower Bridge"),
        ("[London Bridge|@place]", "London", "London Bridge"),
        ("[Heathrow T5|@place]", "London", "London Heathrow Airport"),
        ("[Central Station|@place]", "Milan", "Milano Centrale"),
        ("[Central Station|@place]", "Vienna", "Wien Hauptbahnhof"),
        ("[Wien|@city], beim [Hauptbahnhof|@place]", "Milan", "Wien Hauptbahnhof"),
        ("[the airport|@place]", "Vienna", "Vienna International Airport"),
        ("in [Londres|@city]", "Paris", "London"),
        ("в [Париже|@city]", "London", "Paris"),
        ("in [Soho|@city]", "Paris", "Soho"),
        ("in [Lyon|@city]", "Paris", "Lyon"),
    ],
)
def test_a_place_is_found_as_people_name_it(read, line, city, name):
    reading = read(line, city)
    assert (reading.place.name, reading.unknown_places) == (name, [])


@pytest.mark.parametrize("said", ["the station", "the airport", "Victoria Park", "Oxford", "Wharf", "my aunt's", "the"])
def test_an_unclear_place_is_said_and_not_guessed(read, said):
    reading = read(f"near [{said}|@place]")
    assert (reading.place, reading.unknown_places) == (None, [said])


def test_a_sight_is_not_taken_from_another_city(read):
    reading = read("the [Duomo|@place] in [Florence|@city]", "Milan")
    assert (reading.place.name, reading.unknown_places) == ("Florence", ["Duomo"])


def test_a_town_that_is_named_in_passing_does_not_move_the_search(cities_db):
    request = marked("near [Paddington|@place], then on to [York|@city]")
    paddington, york = request.marks
    with snapshot(Database(str(cities_db))) as data:
        reading = interpret(data, replace(request, marks=[paddington, replace(york, confidence=0.8)]), None)
    assert (reading.place.name, reading.unknown_places) == ("Paddington", [])


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("2 nights under £[140|@price]", 140),
        ("[1|@price],200 at most", 1200),
        ("bis [1.200|@price] €", 1200),
        ("[99,50|@price] €", 99.5),
        ("[100-150eur|@price]", 150),
        ("[1.5万|@price]円", 15_000),
        ("[7к|@price]", 7_000),
        ("[900|@price] kr", 900),
        ("[two hundred and fifty|@price]", 250),
        ("[三百五十|@price]", 350),
        ("[one fifty|@price]", None),
        ("[deux cents|@price]", None),
    ],
)
def test_a_ceiling_is_a_number_or_is_not_understood(read, line, price):
    reading = read(line)
    assert (reading.max_price, bool(reading.not_understood)) == (price, price is None)


@pytest.mark.parametrize(
    ("line", "currencies"),
    [
        ("under £[140|@price] a night", {"GBP"}),
        ("bis [110|@price],- €", {"EUR"}),
        ("[100-150eur|@price]", {"EUR"}),
        ("до [90|@price] евро", {"EUR"}),
        ("一泊[8000|@price]円まで", {"JPY"}),
        ("[two hundred|@price] quid", {"GBP"}),
        ("$[200|@price] CAD", {"CAD"}),
        ("[200|@price] Swiss francs", {"CHF"}),
        ("HK$[900|@price]", {"HKD"}),
        ("[90|@price] la noche, cerca del Euro Hotel", set()),
        ("max [90|@price] tops", set()),
    ],
)
def test_a_ceiling_may_name_its_currency(read, line, currencies):
    assert read(line).ceiling.currencies == currencies


def test_a_dollar_can_be_several_currencies(read):
    assert read("under $[200|@price]").ceiling.currencies > {"USD", "AUD"}


def test_a_doubtful_wish_is_asked_about_and_not_ranked_on(read):
    reading = read("[quiet|quiet], [sleep|quiet] and a [swim|pool]", doubtful=["sleep", "swim"])
    assert (list(reading.wishes), [unsure.wish.id for unsure in reading.unsure]) == (["quiet"], ["pool"])


def test_a_wish_said_twice_is_as_strong_as_its_strongest(read):
    [wish] = read("[clean|cleanliness], in fact it must be [spotless|cleanliness!]").wishes.values()
    assert (wish.id, wish.must, wish.weight) == ("cleanliness", True, 3)


def test_a_word_inside_a_longer_name_is_not_a_wish(read):
    reading = read("a [pool table|other], a [microwave|amenities], no [casino|other-]")
    assert (list(reading.wishes), reading.search_words) == (["kitchen"], ["pool table"])


def test_an_item_of_a_list_is_never_passed_over_in_silence(read):
    assert read("[quiet|quiet], sausage roll; [Paris|@city], 2").search_words == ["sausage roll"]
    assert read("Hello, we would like somewhere [quiet|quiet], thanks").search_words == []


def test_a_request_with_nothing_in_it_says_so(read):
    short, long = read(" sausage  roll "), read("What is the weather like in May?")
    assert (short.not_understood, short.search_words) == (["sausage roll"], ["sausage roll"])
    assert (long.not_understood, long.search_words) == (["What is the weather like in May?"], [])
