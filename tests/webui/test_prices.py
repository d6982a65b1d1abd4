"""Prices, stars, photos and distances, as the command line, the API and the page give them."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from recommender.domain.scores import Score, Usual
from recommender.domain.verdicts import is_complaint_typical, is_well_above
from recommender.storage.database import Database
from tests.support import refusal, run, run_json, served
from tests.webui.browsing import PHONE, check, heading
from tests.webui.results_page import Page, plain
from webui.app import create_app
from webui.hosting import Hosting
from webui.position import HEADER

BEST_FIRST = "SELECT h.id FROM hotels h JOIN cities c ON c.id = city_id WHERE c.name = '{}' ORDER BY guest_score DESC"


@pytest.fixture(scope="module")
def priced_db(site_db, tmp_path_factory):
    """In order of guest score, London's 22 cost £100, 102 and so on; the last four have €50 or no price.

    Amsterdam's prices give no currency, and no other city has any. London's best is at a doubtful position.
    """
    db = shutil.copy(site_db, tmp_path_factory.mktemp("priced") / "priced.db")
    with closing(sqlite3.connect(db)) as connection, connection:
        london, amsterdam = (
            [id for (id,) in connection.execute(BEST_FIRST.format(c))] for c in ("London", "Amsterdam")
        )
        connection.execute("UPDATE hotels SET price = NULL, currency = NULL, price_date = NULL, stars = NULL")
        connection.executemany(
            "UPDATE hotels SET price = ?, currency = ?, stars = ? WHERE id = ?",
            [
                *((100 + 2 * n, "GBP", [5, 3, None][n % 3], id) for n, id in enumerate(london[:18])),
                (50, "EUR", 4, london[18]),
                *((200 + n, None, None, id) for n, id in enumerate(amsterdam[:5])),
            ],
        )
        connection.execute(
            "UPDATE hotels SET price_date = '2025-03-09', photo = 'https://photos.example/a.jpg', approximate = true,"
            " lat = 51.52, lng = -0.1, url = 'https://inn.example/' WHERE id = ?",
            london[:1],
        )
    return db


@pytest.fixture(scope="module")
def client(priced_db):
    return create_app(Database(priced_db), None).test_client()


def api(client, query):
    return client.get(f"/api/v1/recommendations?limit=50&{query}").json


def prices(answer):
    return [(hotel["price"], hotel["currency"]) for hotel in answer["results"]]


def test_a_result_carries_its_listing_and_nulls_where_there_is_none(client):
    facts = "price", "currency", "price_date", "stars", "photo", "url"
    results = api(client, "city=London&sort=price")["results"]
    first = 100, "GBP", "2025-03-09", 5, "https://photos.example/a.jpg", "https://inn.example/"
    assert tuple(results[0][fact] for fact in facts) == first
    assert {api(client, "city=Barcelona")["results"][0][fact] for fact in (*facts, "good_value")} == {None}


def test_a_ceiling_compares_one_currency_and_counts_what_it_could_not_tell(client):
    answer = api(client, "city=London&max_price=104&sort=price")
    assert prices(answer) == [(100, "GBP"), (102, "GBP"), (104, "GBP")]
    assert answer["left_out"] == {"no_price": 3, "other_currency": 1, "no_stars": 0, "no_position": 0}
    assert prices(api(client, "city=London&max_price=104&currency=eur")) == [(50, "EUR")]
    assert prices(api(client, "city=London&sort=price"))[:18] == [(price, "GBP") for price in range(100, 136, 2)]


def test_stars_are_a_floor_and_a_hotel_that_fails_anyway_is_not_counted_as_untold(client):
    answer = api(client, "city=London&stars=4")
    assert (answer["total"], answer["left_out"]["no_stars"], answer["unknown"]) == (7, 9, 0)
    answer = api(client, "city=London&stars=4&max_price=104")
    assert (prices(answer), list(answer["left_out"].values())) == ([(100, "GBP")], [3, 1, 1, 0])


@pytest.mark.parametrize(
    ("line", "city", "total", "shown"),
    [
        ("under [104|@price]", "London", 3, "Up to £104 a night"),
        ("under [104|@price] pounds", "London", 3, "Up to £104 a night"),
        ("bis [104|@price] Euro", "London", 1, "Up to €104 a night"),
        ("under US$[104|@price]", "London", 22, "Up to US$104 a night prices here are in GBP, and we do not convert"),
        ("under [201|@price]", "Amsterdam", 2, "Up to 201 a night currency not given"),
        ("under €[201|@price]", "Amsterdam", 22, "Up to €201 a night prices here give no currency"),
        ("under [104|@price]", "Barcelona", 22, "Up to 104 a night we know no prices here"),
    ],
)
def test_a_budget_in_words_filters_only_prices_in_its_currency(client, say, line, city, total, shown):
    page = Page(client, f"/?city={city}&q={say(line)}")
    assert (int(page.heading.split()[0]), shown in plain(page.reading)) == (total, True)


def test_a_budget_in_words_is_removed_put_back_and_overruled(client, say):
    words = say("under £[104|@price]")
    page = Page(client, f"/?city=London&q={words}").click("price:", "Remove")
    assert (page.heading, page.offers) == ("22 hotels in London", ["Add Up to £104 a night removed"])
    assert page.click("price:").heading == "3 hotels in London"
    assert api(client, f"city=London&q={words}&max_price=106")["budget"] == {"max_price": 106, "from_words": False}
    words = say("under €[201|@price]")
    assert Page(client, f"/?city=Amsterdam&q={words}").click("price:").heading == "2 hotels in Amsterdam"


def test_good_for_the_money_needs_peers_and_a_clear_lead(client):
    results = api(client, "city=London&sort=price")["results"]
    marked = [hotel for hotel in results if hotel["good_value"]]
    assert results[0] in marked
    assert {hotel["price"] for hotel in marked} <= {100, 102, 104}
    assert results[0]["good_value"]["peers"] == sum(
        hotel["reviews"] >= 15 and not hotel["stale"] for hotel in results[1:13]
    )
    assert api(client, "city=London&max_price=100")["results"][0]["good_value"] == results[0]["good_value"]
    for thin in ("city=Amsterdam", "city=London&want=ev-charging"):
        assert not any(hotel["good_value"] for hotel in api(client, thin)["results"])
    peers = [8.0] * 9 + [9.5]
    assert [is_well_above(*own, peers) for own in [(9, 0.5), (9, 1.1), (8.2, 0.1)]] == [True, False, False]
    assert not is_well_above(9, 0.5, [*peers, 9.5])


def test_the_terminal_gives_prices_and_refuses_bad_filters(priced_db):
    london = "recommend", "--db", priced_db, "--city", "London"
    said = " ".join(run(*london, "--max-price", 100, "--stars", 5).split())
    assert "left out 3 hotels with no known price" in said
    assert re.search(r"5 stars, \d+ reviews £100 a night \(price of 9 Mar 2025\) Good for the money", said)
    assert run_json(*london, "--sort", "price", "--currency", "EUR")["results"][0]["price"] == 50
    for option, value, cause in [
        ("--max-price", "nan", "above 0"),
        ("--stars", 6, "1 to 5"),
        ("--currency", "£", "EUR"),
    ]:
        assert cause in refusal(*london, option, value)


def test_a_photo_is_shown_only_from_an_allowed_host(client, priced_db):
    allowing = create_app(Database(priced_db), None, hosting=Hosting.parse(photo_hosts=["photos.example"]))
    assert 'src="https://photos.example/a.jpg"' in allowing.test_client().get("/?city=London&sort=price").text
    assert "photos.example" not in client.get("/?city=London&sort=price").text


def test_a_doubtful_position_is_never_the_nearest_nor_within_a_radius(client):
    stray = api(client, "city=London&sort=price")["results"][0]
    at_it = f"near={stray['lat']:.3f},{stray['lng']:.3f}"
    *others, last = api(client, f"{at_it}&sort=nearest")["results"]
    assert (last["id"], last["distance_km"], last["distance_cost"] > others[0]["distance_cost"]) == (
        stray["id"],
        1,
        True,
    )
    assert api(client, f"{at_it}&radius=25")["left_out"]["no_position"] == 1
    card = client.get(f"/?{at_it}&sort=price", follow_redirects=True).text.split('class="facts"')[1]
    assert "Position uncertain" in card


def test_a_precise_position_counts_only_for_the_address_that_it_rounds_to(client):
    address = "/?near=51.51,-0.13&place=your+location"
    precise = client.get(address, headers={HEADER: "51.5148,-0.1348"})
    assert ("near your location" in precise.text, precise.headers["Cache-Control"]) == (True, "no-store")
    assert "distances are rough" in client.get(address, headers={HEADER: "51.6,-0.13"}).text
    assert client.get("/?near=51.5148,-0.1348&place=your+location").location == address


def test_a_complaint_is_quoted_only_where_it_is_typical(client):
    def quiet(praise, complaints, usual):
        return Score(8, 0.3, 0.5, 200, praise=praise, complaints=complaints, usual=Usual(0.05, usual))

    scores = [quiet(0, 1, 0), quiet(10, 8, 0.08), quiet(10, 8, 0.03), quiet(5, 30, 0.2), quiet(80, 8, 0.03)]
    assert list(map(is_complaint_typical, scores)) == [False, False, True, True, False]
    query = "city=London&want=quiet&want=breakfast&want=staff"
    cards = client.get(f"/?{query}").text.split('<li class="card')[1:]
    for card, hotel in zip(cards, api(client, query)["results"], strict=False):
        wished = hotel["aspects"].values()
        assert card.count('"quote praise"') == sum(bool(wish["quotes"]["praise"]) for wish in wished)
        assert card.count('"quote complaint"') == sum(wish["criticised"] for wish in wished)


def test_a_page_past_the_end_is_the_last(client):
    assert client.get(f"/?city=London&page={10**30}").location == "/?city=London&page=3"
    assert client.get("/?city=London&max_price=1&page=2").location == "/?city=London&max_price=1"


def test_price_controls_follow_the_city_and_a_dead_end_has_a_way_out(visit, priced_db):
    with served("serve", "--db", priced_db) as site:
        page = visit(f"{site}/?city=Barcelona&sort=nearest", PHONE)
        for label in ("Max price", "Stars", "Currency"):
            expect(page.get_by_label(label)).to_be_hidden()
        expect(page.get_by_label("Sort")).not_to_contain_text("price")
        page.get_by_role("link", name="London").click()
        page.get_by_label("Max price, GBP").fill("104")
        heading(page).to_have_text("3 hotels in London")
        page.get_by_label("Sort").select_option("price")
        page.get_by_label("Stars", exact=False).and_(page.locator("select")).select_option("3")
        expect(page.locator(".price strong")).to_have_text(["£100", "£102"])
        expect(page.locator(".card").first).to_contain_text(
            re.compile("9 Mar 2025.*Good for the money Its match is", re.S)
        )
        expect(page.locator("#untold")).to_contain_text("3 hotels with no known price")
        check(page)
        page.get_by_role("link", name="Remove 3 stars or more").click()
        page.get_by_role("link", name="Barcelona").click()
        page.get_by_role("link", name="Allow any price").click()
        heading(page).to_have_text("22 hotels in Barcelona")
        expect(page.get_by_label("Max price")).to_be_hidden()
        page.close()  # before its server, or a late request would be refused
