"""Files of hotels, and the same facts beside reviews."""

from datetime import date

import pytest

from ingest.sources.fields import Listing
from tests.files import BAD, GOOD, doubts, opened, read, table, values
from tests.support import refusal, run, run_json


def listings(path, **options):
    return [hotel.listing for hotel in values("hotel", path, **options)]


def test_a_listing_gives_its_facts(saved):
    path = saved(
        "Nom;Ville;Étoiles;Prix par nuit (€);Amenities;Parking;Photo;Link\n"
        "Le Cèdre;Lyon;4;1 120,50;Pool, Spa;non;https://photos.example/a.jpg;https://cedre.example/\n"
        "Hôtel Orme;Lyon;;89;;oui;javascript:alert(1);https://orme.example/\n"
    )
    assert not opened(path).reviews
    photo, facilities = "https://photos.example/a.jpg", ("Pool", "Spa", "No parking")
    assert listings(path) == [
        Listing(1120.5, "EUR", None, 4, photo, "https://cedre.example/", facilities),
        Listing(89, "EUR", url="https://orme.example/", facilities=("parking",)),
    ]


def test_a_price_list_with_a_word_for_each_rating_holds_no_reviews(saved):
    rows = [("Elm Hotel", "Islington", 120, 8.9, "Fabulous"), ("Fern Inn", "Hackney", 95, 8.1, "Very good")]
    files = opened(saved(table("Name,Location,Price,Rating,Review", *rows)), city="London")
    assert not files.reviews
    assert [(row.hotel.district, row.hotel.city) for row in files.listings[0]] == [
        ("Islington", "London"), ("Hackney", "London"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("price", "currency"), [("£95", "GBP"), ("95 CHF", "CHF"), ("US$95", "USD"), ("$95", None), (95, None)]
)
def test_a_currency_is_never_guessed(saved, price, currency):
    path = saved(table("name,city,price", ("Elm Hotel", "York", price)))
    assert listings(path) == [Listing(95, currency)]
    assert ("--currency" in doubts(path)) == (currency is None)
    assert listings(path, currency="EUR", price_date=date(2024, 5, 1)) == [
        Listing(95, currency or "EUR", date(2024, 5, 1))
    ]


@pytest.mark.parametrize(
    ("heading", "options", "price"),
    [("total price", {}, 100), ("price per night", {}, 300), ("price", {}, None), ("price", {"nights": 3}, 100)],
)
def test_a_price_for_several_nights_is_read_only_where_that_is_clear(saved, heading, options, price):
    path = saved(table(f"name,stars,{heading},check_in,check_out", ("Elm Hotel", 3, 300, "2024-05-01", "2024-05-04")))
    assert listings(path, **options)[0].price == price
    assert ("--nights 3" in doubts(path, **options)) == (price is None)


def test_a_short_stay_settles_day_and_month(saved):
    path = saved(table("name,price,start_date,end_date", ("Elm Hotel", 90, "01-11-2023", "01-12-2023")))
    assert listings(path) == [Listing(90, None, date(2023, 1, 11))]


def test_a_price_that_was_cut_off_or_is_a_range_is_dropped_and_counted(saved):
    found = read(saved(table("name,price", *((f"Hotel {n}", p) for n, p in enumerate((140, 180, 210, 1, "90 - 150"))))))
    assert [row.hotel.listing and row.hotel.listing.price for row in found] == [140, 180, 210, None, None]
    assert [row.unreadable for row in found[3:]] == [("price",)] * 2


def test_positions_far_from_the_hotels_town_are_not_read(saved):
    def position(written):
        return values("hotel", saved(f"name;address;gps\nElm Hotel;5e arr., Paris;{written}\n"))[0].position

    assert (position("[48.85, 2.35]"), position("[6.13, 1.22]")) == ((48.85, 2.35), None)


def test_among_reviews_a_price_that_varies_is_what_a_guest_paid(saved):
    def prices(*written):
        rows = [("Fern Inn", 4, price, text) for price, text in zip(written, (GOOD, BAD), strict=True)]
        return set(listings(saved(table("hotel,hotel_class,price,text", *rows))))

    assert (prices("€80", "€80"), prices("€80", "€310")) == ({Listing(80, "EUR", stars=4)}, {Listing(stars=4)})


def test_reviews_and_hotels_join_on_an_id(saved):
    reviews = saved(table("listing_id,id,comments", (7, 1, GOOD), (8, 2, BAD), (9, 3, BAD)), "a.csv")
    hotels = saved(table("id,name,city,price", (7, "Elm Loft", "Graz", 70), (8, "Fern Flat", "Graz", 90)), "b.csv")
    first, second, third = read(reviews, hotels)[:3]
    assert (first.hotel.name, first.hotel.listing.price, second.hotel.name) == ("Elm Loft", 70, "Fern Flat")
    assert third.reason == "its hotel's id is not in b.csv"
    assert opened(reviews, hotels).reviews[0].reading_digest != opened(reviews).reviews[0].reading_digest
    assert "together with the file that names them" in doubts(reviews)


def test_the_command_takes_what_a_listing_leaves_open(saved):
    path = saved(table("name,price", ("Elm Hotel", 200), ("Fern Inn", 180)))
    assert "Check: Nothing says what currency 'price' is in." in run("ingest", path, "--dry-run")
    options = "--currency", "gbp", "--nights", 2, "--price-date", "2024-05-01", "--city", "York"
    [shown] = run_json("ingest", path, "--dry-run", *options)["files"]
    expected = {"hotel": "Elm Hotel", "city": "York", "price": 100, "currency": "GBP", "price_date": "2024-05-01"}
    assert shown["examples"][0] == expected
    assert "no currency" in refusal("ingest", path, "--currency", "doubloons")
    assert "no encoding" in refusal("ingest", path, "--encoding", "runes")
