import html
import re

import pytest
from playwright.sync_api import expect

from recommender.storage.database import Database
from tests.postgres import new_database
from tests.support import reviews, run, write_csv
from tests.webui.browsing import PHONE, check
from webui.app import create_app


def guests(count, date, disliked="", score=9, hotel="Fern Inn", lng=0):
    return reviews(count, hotel, "Lovely staff", disliked, date=date, score=score, lat=51.5, lng=lng)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def inn(request, tmp_path_factory):
    """Fern Inn's showers failed this summer, its builders left long ago, and its rooms are disliked only vaguely."""
    rows = guests(30, "2023-01-10", "Drilling from the building works") + guests(30, "2023-06-10")
    rows += guests(30, "2023-11-10", "The room was awful") + guests(9, "2024-02-10", "The room was awful")
    rows += guests(18, "2024-06-10", "The shower pressure was weak", 5) + guests(20, "2024-07-10")
    rows += guests(2, "2024-07-11", "The microwave was broken") + guests(1, "2024-07-12", "No kettle")
    rows += guests(20, "2024-06-10", hotel="Near Lodge", lng=0.002)
    rows += guests(20, "2024-06-10", hotel="Far Lodge", lng=0.1)
    path = write_csv(tmp_path_factory.mktemp("owner") / "reviews.csv", rows)
    db = path.with_suffix(".db")
    db = db if request.param == "sqlite" else new_database(request.getfixturevalue("postgres_server"))
    run("ingest", path, "--db", db)
    client = create_app(Database(db), None).test_client()
    [hotel] = client.get("/api/v1/hotels?q=Fern Inn").json["hotels"]
    return client, f"/hotels/{hotel['id']}/owner"


def words(page, section):
    inside = re.search(rf'<section[^>]* id="{section}".*?</section>', page, re.DOTALL)[0]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", inside)).split())


def test_fixes_are_things_with_their_guests_cost_and_quotes(inn):
    client, address = inn
    fixes = words(client.get(address).text, "fixes")
    assert re.search(r"Shower pressure 18 guests complained, 18 in .* They scored you 3\.\d lower", fixes)
    assert "The shower pressure was weak" in fixes
    assert "Room drew the most complaints, from 39 guests" in fixes
    assert "In-room extras: “microwave” 2 guests complained" in fixes
    assert not re.search("Building works|kettle", fixes)


def test_changes_are_told_with_their_counts(inn):
    client, address = inn
    changes = words(client.get(address).text, "changes")
    assert "Apr 2024 to Jul 2024" in changes
    assert "Your guest score fell." in changes
    assert "Shower pressure: more complaints. Of the guests who wrote, 18 of 41 (44%) lately, and none of 69" in changes
    assert "Not complained of for a year: Building works (30)" in changes
    assert "Staff" not in changes


def test_every_count_links_to_a_list_of_its_length(inn):
    client, address = inn
    counts = set(re.findall(r'<a data-count href="([^"]+)">(\d+)', client.get(address).text))
    assert len(counts) > 10
    for link, count in counts:
        pages = [client.get(f"{html.unescape(link)}{'&' if '?' in link else '?'}page={n}") for n in range(1, 9)]
        assert sum(page.text.count("<article") for page in pages) == int(count), link


def test_rivals_are_the_nearest_until_others_are_picked(inn):
    client, address = inn
    assert re.search("A Near Lodge 150 m away .* B Far Lodge", words(client.get(address).text, "rivals"))
    picked = words(client.get(f"{address}?add=far+lodge", follow_redirects=True).text, "rivals")
    assert re.search("that you picked.* A Far Lodge", picked)
    for query, problem in {"add=lodge": "More than one", "add=xyzzy": "no other", "rival=99": "no longer"}.items():
        assert problem in words(client.get(f"{address}?{query}").text, "rivals")
    assert [client.get(f"{address}/reviews?{bad}").status_code for bad in ("thing=x", "period=x")] == [404, 422]


def test_an_owner_picks_rivals_and_finds_them_on_returning(visit):
    page = visit("/hotels/1/owner", PHONE)
    page.get_by_text("Pick your own rivals").click()
    page.locator("[name=rival]:not(:checked)").first.check()
    check(page)
    page.get_by_role("button", name="Compare").click()
    page.wait_for_url("**rival=*")
    expect(page.locator(".rivals li")).to_have_count(5)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.goto("/hotels/1/owner")
    expect(page.locator(".rivals li")).to_have_count(5)
    page.get_by_text("Go back to the usual ones").click()
    page.wait_for_url("**usual=1*")
    page.goto("/hotels/1/owner")
    expect(page.locator(".rivals li")).to_have_count(4)
    page.locator(".fix [data-count]").first.click()
    expect(page.locator(".review mark.negative").first).to_be_visible()
    check(page)


def test_markup_in_a_name_stays_text(client):
    for path in ("/hotels/67/owner", "/hotels/68/owner", "/hotels/67/owner/reviews", "/hotels/1/owner?add=<img src>"):
        answer = client.get(path, follow_redirects=True)
        assert (answer.status_code, "<img" in answer.text) == (200, False)
