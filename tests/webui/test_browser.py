"""Getting around the site, in a real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.webui.browsing import DESKTOP, PHONE, check, heading, names


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "light"), (DESKTOP, "dark")]
)
def test_every_page_is_accessible_and_fits(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    expect(page.locator(".card h3").first).to_be_in_viewport()
    for path in ("/?near=51.5,-0.12&want=view:must&q=kettle+xyzzy&party=solo", "/?near=40,-74", "/?city=Vienna",
                 "/?city=London&radius=0.1&must=parking", "/hotels/3?search=want%3Dbed", "/hotels/68", "/about",
                 "/?city=London&must=pool&want=kettle",
                 "/compare?hotel=3&hotel=4&hotel=67&hotel=68&search=want%3Dbed%26must%3Dpool"):  # fmt: skip
        page.goto(path)
        check(page)


def test_the_where_box_leads_to_a_hotel(visit):
    page = visit("/?city=London")
    name = names(page)[0]
    misspelt = name[:2] + name[3:]
    page.get_by_label("Where").fill(misspelt)
    page.get_by_role("listbox").get_by_role("option", name=f"{name} hotel · London").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.go_back()
    expect(page.get_by_label("Where")).to_have_value("London")
    page.get_by_label("Where").fill(misspelt)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    page.goto("/hotels?q=house")
    check(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_words_are_found_in_a_hotels_reviews_and_then_in_its_citys(visit, scheme):
    page = visit("/hotels/3", PHONE, color_scheme=scheme)
    page.get_by_label("With the words").fill("Breakfasts")
    expect(page).to_have_url(re.compile(r"\?q=Breakfasts$"))
    assert {hit.lower() for hit in page.locator("mark").all_inner_texts()} == {"breakfast"}
    page.get_by_role("link", name="Search all of").click()
    check(page)
    most = page.locator(".hit-hotels a").first
    count = most.locator("strong").inner_text()
    most.click()
    expect(page.locator("#review-count")).to_contain_text(f"{count} reviews of")


def test_the_keyboard_alone_is_enough(visit):
    page = visit()

    def tab_to(selector):
        for _ in range(80):
            page.keyboard.press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"Tab never reached {selector}")

    tab_to("#where")
    page.keyboard.type("padd")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Paddington")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    heading(page).to_contain_text("near Paddington, London")
    tab_to("[value=breakfast]")
    page.keyboard.press("Space")
    expect(page.locator("#ranked-on")).to_contain_text("Breakfast")
    tab_to(".card h3 a")
    best = names(page)[0]
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(best)


def test_the_form_works_without_javascript(visit):
    page = visit(java_script_enabled=False)
    expect(page.locator("#locate")).to_be_hidden()
    page.get_by_label("Where").fill("Sagrada Familia")
    page.get_by_label("Staff", exact=True).check()
    page.get_by_label("How much Staff matters").select_option("nice")
    page.get_by_role("button", name="Search").click()
    heading(page).to_contain_text("near Sagrada Família")
    assert page.url.endswith("want=staff:nice")


def test_the_maps_edge_cuts_no_label(visit):
    page = visit("/?city=London")
    frame = page.locator("#map").bounding_box()
    labels = [label.bounding_box() for label in page.locator(".map-label:not(.crowded) span").all()]
    assert labels
    for start, size in (("x", "width"), ("y", "height")):
        assert all(frame[start] <= box[start] <= frame[start] + frame[size] - box[size] for box in labels)
