"""Answers that are slow or fail, Back, and the keyboard: nothing that the traveller did is lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.webui.browsing import PHONE, heading


class Line:
    """Holds each of the page's searches back until it is let through."""

    def __init__(self, page):
        self._page, self._held, self._is_open = page, [], False
        page.route(
            re.compile(r":\d+/\?"), lambda route: route.continue_() if self._is_open else self._held.append(route)
        )

    def next(self):
        for _ in range(250):
            if self._held:
                return self._held.pop(0)
            self._page.wait_for_timeout(20)
        pytest.fail("The page asked for nothing")

    def open(self):
        self._is_open = True
        while self._held:
            self._held.pop(0).continue_()


def test_an_answer_does_not_write_over_a_place_that_is_being_typed(visit):
    page = visit("/?city=London")
    line, where = Line(page), page.get_by_label("Where")
    page.get_by_label("What matters").fill("quiet")
    where.click()
    page.keyboard.type("Ams")
    line.next().continue_()  # sent at the pause in the words, without the half-typed place
    expect(page.locator("#ranked-on")).to_contain_text("Quiet", timeout=30_000)  # the first words load the reader
    heading(page).to_contain_text("in London")
    page.keyboard.type("terdam")
    expect(where).to_have_value("Amsterdam")
    line.open()
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(r"\?city=Amsterdam&q=quiet$"))


def test_taps_and_words_add_up_while_answers_are_on_their_way(visit):
    page = visit("/?city=London&want=staff:nice&radius=5", PHONE)
    line = Line(page)
    page.get_by_label("Room", exact=True).check()
    page.get_by_role("link", name="Amsterdam").click()
    page.get_by_role("link", name="Remove Staff").click()
    page.get_by_role("link", name="Remove Within 5 km of the centre").click()
    page.get_by_label("Location", exact=True).check()
    page.get_by_label("What matters").fill("quiet ")
    line.open()
    expect(page).to_have_url(
        re.compile(r"\?city=Amsterdam&q=quiet&want=\w+:important&want=\w+:important$"), timeout=30_000
    )
    assert set(page.locator("#ranked-on strong").all_inner_texts()) == {"Quiet", "Room", "Location"}
    expect(page.get_by_label("Staff", exact=True)).not_to_be_checked()
    expect(page.get_by_label("What matters")).to_have_value("quiet ")


def test_the_last_city_chosen_wins_even_if_it_is_the_one_shown(visit):
    page = visit("/?city=London&want=bed:nice")
    line = Line(page)
    page.get_by_label("Where").fill("Amsterdam")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="London", exact=True).click()
    line.next().continue_()
    heading(page).to_contain_text("in Amsterdam")
    line.open()
    heading(page).to_contain_text("in London")
    expect(page.get_by_label("Where")).to_have_value("London")


def test_after_a_failure_the_controls_match_what_is_shown_and_words_are_kept(visit):
    page = visit("/?city=London&want=bed:nice")
    line = Line(page)
    page.get_by_label("Staff", exact=True).check()
    line.next().fulfill(body="A hotel's Wi-Fi asks you to sign in")
    expect(page.locator("#notice")).to_contain_text("did not work")
    expect(page.get_by_label("Staff", exact=True)).not_to_be_checked()
    page.get_by_label("What matters").fill("quiet")
    page.get_by_label("Where").fill("Amsterdam")
    page.keyboard.press("Enter")
    line.next().fulfill(body="")
    expect(page.get_by_label("Where")).to_have_value("London")
    expect(page.get_by_role("alert")).to_contain_text("not ranked on these words yet")
    line.open()
    page.get_by_role("button", name="Search").click()
    expect(page).to_have_url(re.compile(r"\?city=London&q=quiet&want=bed:nice$"))
    expect(page.locator("#form-message")).to_be_empty()


def test_back_skips_half_typed_words(visit):
    page = visit("/?city=London")
    words = page.get_by_label("What matters")
    for typed in ("qui", "quiet", "quiet and cle"):
        words.fill(typed)
        expect(page).to_have_url(re.compile(f"q={typed.replace(' ', '.')}$"))
    words.fill("quiet and clean")
    page.get_by_role("link", name="Amsterdam").click()
    heading(page).to_contain_text("in Amsterdam")
    page.go_back()
    heading(page).to_contain_text("in London")
    expect(words).to_have_value("quiet and clean")
    page.go_back()
    expect(words).to_have_value("")


def test_tab_takes_the_highlighted_place_and_the_focus_is_never_dropped(visit):
    page = visit("/?city=London")
    page.get_by_label("Where").fill("padd")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("Paddington")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    heading(page).to_contain_text("near Paddington")
    expect(page.locator("#locate")).to_be_focused()

    line = Line(page)
    page.get_by_label("Radius").evaluate("select => select.closest('details').open = true")
    page.get_by_label("Radius").select_option("25")
    save = page.get_by_role("button", name=f"Save {page.locator('.card h3').first.inner_text()}")
    save.focus()
    line.open()
    expect(page.locator("#ranked-on")).to_contain_text("Within 25 km")
    expect(save).to_be_focused()
    page.get_by_role("link", name="Remove Within 25 km").press("Enter")
    heading(page).to_be_focused()


def test_a_refused_place_stays_in_its_box_and_links_its_suggestions(visit):
    page = visit("/?city=London&want=bed:nice")
    page.get_by_label("Where").fill("Heathrow Barcelona")
    page.keyboard.press("Enter")
    expect(page.locator("#refusal")).to_be_visible()
    expect(page.get_by_label("Where")).to_have_value("Heathrow Barcelona")
    page.locator("#refusal").get_by_role("link", name="Heathrow").click()
    expect(page).to_have_url(re.compile(r"\?near=.*Heathrow.*&want=bed:nice$"))
    expect(page.get_by_label("Where")).to_have_value(re.compile("Heathrow"))


def test_own_weights_survive_the_form_and_chosen_chips_are_in_view(visit):
    page = visit("/?city=Vienna&want=quiet:2.5&want=term:hairdryer:7&must=term:hairdryer", PHONE)
    expect(page.locator(".chip:has([value=quiet])")).to_be_in_viewport(ratio=1)
    expect(page.locator(".cities [aria-current]")).to_be_in_viewport(ratio=1)
    page.goto("/?city=London&want=quiet:2.5&want=bed:7&must=bed&radius=3.25")
    page.get_by_label("Where").fill("")
    page.get_by_label("Value", exact=False).first.check()
    expect(page).to_have_url(re.compile("want=value:important"))
    assert {"want=quiet:2.5", "want=bed:7", "must=bed", "radius=3.25"} < set(page.url.split("&"))
    expect(page.locator(".chip:has([value=value])")).to_be_in_viewport(ratio=1)
