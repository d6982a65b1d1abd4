"""The shortlist and the comparison, in a real Chromium."""

import json
import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.webui.browsing import PHONE, check, names

COLUMNS = "thead th a"


def compared(page):
    return parse_qs(urlsplit(page.url).query).get("hotel", [])


def saved(page):
    return [hotel["id"] for hotel in json.loads(page.evaluate("localStorage['staymatch.shortlist']"))]


def test_saved_hotels_are_compared_on_the_travellers_wishes(visit):
    page = visit("/?city=London&want=bed&want=quiet", PHONE)
    chosen, matches = names(page)[:3], page.locator(".card .match strong").all_inner_texts()[:3]
    for name in chosen:
        page.get_by_role("button", name=f"Save {name}").dblclick()
    page.get_by_role("link", name=re.compile(r"Shortlist\s*3")).click()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator(COLUMNS)).to_have_text(chosen)
    expect(page.locator("#comparison")).to_be_focused()
    expect(page.locator("tbody th").nth(1)).to_contain_text("Bed")
    expect(page.locator(".comparison .match")).to_have_text(matches)
    expect(page.locator("#decision")).to_contain_text(chosen[0])
    expect(page.locator("thead").get_by_text("London").last).to_be_visible()
    expect(page.locator(".comparison .counts").first).to_be_visible()
    check(page)
    page.get_by_role("link", name="Back to my results").click()
    expect(page).to_have_url(re.compile(r"/\?city=London&want=bed&want=quiet$"))


def test_a_column_leaves_the_table_and_the_address_and_can_come_back(visit):
    page = visit("/compare?hotel=1&hotel=2&hotel=3")
    page.locator("[data-remove-column='1']").dblclick()
    expect(page.locator(COLUMNS)).to_have_count(2)
    expect(page.get_by_role("button", name="Undo")).to_be_focused()
    assert compared(page) == ["2", "3"]
    page.keyboard.press("Enter")
    expect(page.locator(COLUMNS)).to_have_count(3)
    expect(page.locator("#comparison")).to_be_focused()
    assert compared(page) == ["1", "2", "3"]


def test_a_double_click_removes_one_hotel_and_two_tabs_agree(visit):
    page = visit("/compare?hotel=1&hotel=2&hotel=3")
    other = page.context.new_page()
    other.goto("/compare")
    page.get_by_role("button", name="Save these hotels").click()
    expect(other.locator("#shortlist li")).to_have_count(3)
    remove = page.locator("#shortlist li button").first
    remove.dblclick()
    expect(page.locator(COLUMNS)).to_have_count(2)
    expect(other.locator("#shortlist li")).to_have_count(2)
    expect(remove).to_be_focused()
    assert (saved(page), compared(page)) == (["2", "3"], ["2", "3"])
    page.wait_for_timeout(500)  # any sooner would be part of the double click
    page.get_by_role("button", name="Undo removing").click()
    expect(page.locator(COLUMNS)).to_have_count(3)
    expect(other.locator("#shortlist-count")).to_have_text("3")
    assert (saved(page), compared(page)) == (["1", "2", "3"], ["1", "2", "3"])


def test_a_saved_hotel_that_is_gone_is_dropped_with_a_note_but_not_in_an_outage(visit):
    page = visit("/about")
    hotels = [{"id": "999", "name": "Lost Inn", "city": "London"}, {"id": "1", "name": "Old Name", "city": "London"}]
    page.evaluate("list => localStorage['staymatch.shortlist'] = list", json.dumps(hotels))
    page.route("**/compare/saved?*", lambda route: route.fulfill(body="<p>No reviews yet"), times=1)
    page.goto("/compare", wait_until="networkidle")
    assert saved(page) == ["999", "1"]
    page.reload()
    note = "Lost Inn is no longer on this site, so it has left your shortlist. Old Name is now listed as "
    expect(page.locator("#shortlist-changes")).to_contain_text(note)
    expect(page.locator("#shortlist li")).to_have_count(1)
    assert saved(page) == ["1"]
