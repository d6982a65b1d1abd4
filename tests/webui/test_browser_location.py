"""Sharing a location and using the map, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import served
from tests.webui.browsing import PHONE, check, heading, names
from tests.webui.conftest import HOSTILE

SOHO = {"latitude": 51.513456, "longitude": -0.134567}


def test_a_granted_location_is_rounded_before_it_leaves_the_browser(visit):
    page, asked = visit(geolocation=SOHO, permissions=["geolocation"]), []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("button", name="Use my location").click()
    heading(page).to_have_text("21 hotels near your location")
    expect(page.locator(".card").first).to_contain_text("away")
    assert "near=51.51,-0.13&" in page.url
    assert not any("51.513" in url for url in asked)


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
