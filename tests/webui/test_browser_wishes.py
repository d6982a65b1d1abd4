"""Choosing and changing wishes, in a real Chromium."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.webui.browsing import PHONE, check, heading, names


def test_a_must_for_a_need_offers_the_hotels_where_it_is_unknown(visit):
    page = visit("/?city=London", PHONE)
    page.get_by_text("Pool, lift, diets and other needs").click()
    page.get_by_label("Pool", exact=True).check()
    page.get_by_label("How much Pool matters").select_option("must")
    expect(page.locator("#unknown")).to_contain_text("left out because Pool is unknown")
    expect(page.locator(".card .need").first).to_contain_text("Has it")
    left_out = page.locator("#unknown").inner_text().split()[0]
    page.get_by_role("link", name=re.compile("^Show (them|it)$")).click()
    heading(page).to_have_text(re.compile(f"^{left_out} hotels? in London"))
    expect(page.locator(".card .need").first).to_contain_text("Unknown")
    check(page)


def test_wishes_rerank_in_place_and_the_address_holds_the_search(visit):
    page = visit("/?city=London")
    page.evaluate("window.notReloaded = true")
    overall = names(page)
    page.get_by_label("Breakfast", exact=True).check()
    expect(page).to_have_url(re.compile(r"\?city=London&want=breakfast:important$"))
    for_breakfast = names(page)
    assert for_breakfast != overall
    expect(page.locator(".card").first).to_contain_text(re.compile(r"Breakfast.*London.*guests.*is usual", re.S))
    expect(page.locator(".card").first.locator(".quote.praise")).to_be_visible()

    page.get_by_label("How much Breakfast matters").select_option("must")
    passing = page.request.get(
        f"{page.url.partition('/?')[0]}/api/v1/recommendations?city=London&must=breakfast"
    ).json()
    assert 0 < passing["total"] < 22
    kept = f"{passing['total']} hotels in London"
    heading(page).to_have_text(kept)
    page.get_by_label("What matters").fill("quiet with a helipad")
    expect(page.locator("#reading")).to_contain_text(re.compile("Quiet.*cannot rank on helipad", re.S))
    page.go_back()
    page.go_back()
    heading(page).to_have_text("22 hotels in London")
    expect(page.get_by_label("How much Breakfast matters")).to_have_value("important")
    expect(page.get_by_label("What matters")).to_have_value("")
    assert (names(page), page.evaluate("window.notReloaded")) == (for_breakfast, True)
    page.reload()
    assert names(page) == for_breakfast
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".rank").first).to_have_text("11")


@pytest.mark.parametrize("has_script", [True, False])
def test_the_reading_is_changed_in_place(visit, has_script):
    words = "Quiet, with a good breakfast and a hairdryer. We don't need parking."
    page = visit(f"/?{urlencode({'city': 'London', 'q': words})}", PHONE, java_script_enabled=has_script)
    chips = expect(page.locator("#ranked-on summary"))
    chips.to_have_text(["Quiet important", "Breakfast important", "Hairdryer important"])
    page.locator("#chip-breakfast").click()
    if has_script:
        check(page)
    page.get_by_role("link", name="A must").click()
    heading(page).not_to_have_text("22 hotels in London")
    must = f"Breakfast must, removed {22 - int(page.locator('#results-heading').inner_text().split()[0])} hotels"
    page.get_by_role("link", name="Remove Quiet").click()
    chips.to_have_text([must, "Hairdryer important"])
    page.get_by_text("Hairdryer important").click()
    page.get_by_role("link", name="Nice to have").click()
    chips.to_contain_text(["Hairdryer nice"])

    page.get_by_label("Staff", exact=True).check()  # the form carries what the chips did
    page.get_by_role("button", name="Search").click()
    chips.to_contain_text(["Staff important"])
    page.reload()
    chips.to_have_text([must, "Hairdryer nice", "Staff important"])
    expect(page.locator("#left-out a")).to_have_text(["Add Parking not needed", "Add Quiet removed"])
    expect(page.get_by_label("What matters")).to_have_value(words)


def test_the_keyboard_keeps_its_place_among_the_chips(visit):
    page = visit("/?city=London&q=quiet&want=bed")
    page.locator("#chip-quiet").focus()
    for key in ("Enter", "Tab", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#chip-quiet")).to_be_focused()
    expect(page.get_by_role("link", name="Nice to have")).to_have_count(0)
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#ranked-on :focus")).to_have_text("Quiet nice")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#left-out :focus")).to_have_text("Add Quiet removed")
    page.get_by_role("link", name="Remove Bed").press("Enter")
    heading(page).to_be_focused()
    expect(page.get_by_label("Bed", exact=True)).not_to_be_checked()


def test_nothing_matches_and_the_page_offers_a_way_out(visit):
    page = visit("/?near=51.6,-0.3&radius=1&want=bed")
    page.get_by_role("link", name="Widen the radius").click()
    heading(page).to_contain_text("21 hotels near")
