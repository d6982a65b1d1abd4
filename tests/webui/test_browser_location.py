"""Sharing a location and using the map, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from recommender.domain.phrases import distance_phrase
from tests.support import served
from tests.webui.browsing import PHONE, check, heading, names
from tests.webui.conftest import HOSTILE

SOHO = {"latitude": 51.514876, "longitude": -0.134876}  # 640 m from where it rounds to


def test_a_granted_location_ranks_precisely_and_is_in_no_address(visit, site):
    page, sent = visit("/?sort=nearest", geolocation=SOHO, permissions=["geolocation"]), []
    page.on("request", lambda request: sent.extend([request.url, request.headers.get("referer", "")]))
    exact = page.request.get(f"{site}/api/v1/recommendations?near=51.514876,-0.134876&sort=nearest").json()["results"]
    page.get_by_role("button", name="Use my location").click()
    for _ in range(2):
        heading(page).to_have_text("21 hotels near your location")
        assert names(page) == [hotel["name"] for hotel in exact]
        expect(page.locator(".card").first).to_contain_text(f"{distance_phrase(exact[0]['distance_km'])} away")
        page.reload()
    page.get_by_label("Bed", exact=True).check()
    expect(page).to_have_url(re.compile(r"near=51\.51,-0\.13&.*want=bed"))
    expect(page.locator(".rough")).to_have_count(0)
    assert "51.5148" not in page.locator("#search").evaluate("form => [...new FormData(form)].join()")
    links = page.locator("a").evaluate_all("all => all.map(a => a.href)")
    assert [address for address in (*sent, *links) if "51.5148" in address] == []

    results, away = page.url, re.search(r"([\d.]+ k?m) away", page.locator(".card").first.inner_text())[1]
    page.locator(".card h3 a").first.click()
    expect(page.locator("main")).to_contain_text(f"{away} from your location")

    shared = visit(results)
    heading(shared).to_have_text("21 hotels near a shared location")
    expect(shared.locator(".rough")).to_contain_text("distances are rough")
    expect(shared.locator(".card .facts").first).to_contain_text(re.compile(r"bout \d+ km"))
    shared.get_by_label("Staff", exact=True).check()
    expect(shared).to_have_url(re.compile(r"near=51\.51,-0\.13&.*want=staff"))


def test_from_an_airport_the_nearest_comes_first_and_the_map_shows_both(visit):
    page = visit("/?near=51.153,-0.182&place=Gatwick")
    page.get_by_role("link", name="Show the nearest first").click()
    expect(page.locator(".ranked-by")).to_contain_text("Nearest first")
    away = [int(km) for km in re.findall(r"(\d+) km away", page.locator("#results").inner_text())]
    assert (len(away), away) == (10, sorted(away))
    area, origin = page.locator("#map").bounding_box(), page.locator(".origin").bounding_box()
    assert area["y"] < origin["y"] < area["y"] + area["height"]


def test_a_far_visitor_gets_the_nearest_city(visit):
    page = visit(viewport=PHONE, geolocation={"latitude": 40.42, "longitude": -3.7}, permissions=["geolocation"])
    page.get_by_role("button", name="Use my location").click()
    expect(page.locator("#summary")).to_contain_text(re.compile(r"nearest city we cover is Barcelona, 50\d km away"))
    assert len(names(page)) == 10
    page.locator("#summary").get_by_role("link", name="London").click()
    heading(page).to_have_text("22 hotels in London")


def test_a_denied_location(visit):
    page = visit(permissions=[])
    page.get_by_role("button", name="Use my location").click()
    expect(page.get_by_role("alert")).to_contain_text("Location is blocked")
    assert len(names(page)) == 10
    check(page)


@pytest.mark.parametrize(("answer", "message"), [("", "still waiting"), ("fail({code: 3})", "took too long")])
def test_a_location_that_does_not_come(visit, answer, message):
    def stall(page):
        page.clock.install()
        page.add_init_script(
            f"navigator.geolocation.getCurrentPosition = (ok, fail) => {{ window.asked = true; {answer} }}"
        )

    page = visit(before=stall)
    assert page.evaluate("window.asked") is None
    page.get_by_role("button", name="Use my location").click()
    page.clock.fast_forward(13_000)
    expect(page.get_by_role("alert")).to_contain_text(message)


def test_an_insecure_page_says_so(visit, site):
    page = visit(site.replace("127.0.0.1", "insecure.test"))
    page.get_by_role("button", name="Use my location").click()
    expect(page.get_by_role("alert")).to_contain_text("secure (https)")


def test_the_map_and_the_list_are_linked(visit):
    page = visit("/?city=Amsterdam")
    expect(page.locator("#map")).to_have_class(re.compile("has-tiles"))
    expect(page.locator("#map")).to_contain_text("OpenStreetMap")
    card = page.locator(".card[data-lat]").nth(1)
    card.hover()
    expect(page.locator(".pin.active")).to_have_text(card.get_attribute("data-rank"))
    page.locator(".pin").last.click()
    expect(page.locator(".card[data-lat]").last).to_have_class(re.compile("active"))
    expect(page.locator(".card[data-lat]").last).to_be_in_viewport()
    page.get_by_role("button", name="Close popup").click()
    expect(page.locator(".leaflet-popup")).to_have_count(0)
    page.locator("#map").click(position={"x": 20, "y": 300})
    heading(page).to_contain_text("near the chosen spot")


def test_without_tiles_the_map_still_orients(visit, site_db):
    with served("serve", "--db", site_db, "--tiles", "none") as address:
        page = visit(f"{address}/?near=51.513,-0.134", PHONE)
        page.get_by_role("button", name="Map").click()
        expect(page.locator(".pin")).to_have_count(10)
        assert page.locator(".ring").count() > 1 < page.locator(".district:not(.crowded)").count()
        assert page.locator(".leaflet-tile").count() == 0
        check(page)
        page.close()  # before its server, or a late request would be refused


def test_hotels_on_one_spot_can_each_be_picked_and_markup_stays_text(visit):
    page = visit("/?city=Vienna&want=bed")
    for number, name in enumerate(names(page)):
        page.locator(".pin").nth(number).click()
        expect(page.locator(".leaflet-popup a").first).to_have_text(name)
        page.get_by_role("button", name="Close popup").click()
        expect(page.locator(".leaflet-popup")).to_have_count(0)
    page.get_by_label("What matters").fill(HOSTILE)
    expect(page.locator(".not-understood")).to_contain_text("onerror")
    page.get_by_role("button", name=f"Save {HOSTILE}").click()
    page.get_by_role("link", name="Shortlist").click()
    page.get_by_role("link", name=HOSTILE).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    expect(page.locator(".review").first).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 0
