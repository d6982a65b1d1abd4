"""From the results to a hotel and back, in a real Chromium."""

import re
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.webui.browsing import PHONE, check, names

FIGURES = ".match strong, .measure-score, .measure-notes, blockquote"


def asked(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def test_a_hotel_opens_with_its_cards_figures_and_leads_back_to_that_card(visit):
    page = visit("/?city=London&q=a+comfortable+bed&want=quiet:nice&party=couple&page=2", PHONE)
    card, listed, results = page.locator(".card").nth(1), names(page), asked(page)
    on_card = card.locator(".card-head, .measures").locator(FIGURES).all_inner_texts()
    card.locator("h3 a").click()
    expect(page.get_by_role("heading", name="For you", exact=True)).to_be_in_viewport()
    assert page.locator("#for-you").locator(FIGURES).all_inner_texts() == on_card
    expect(page.locator("#for-you")).to_contain_text("reviews by couples count for more here")
    page.get_by_label("About").select_option("staff")
    expect(page.locator("#review-count")).to_contain_text("about Staff")
    page.get_by_role("link", name="Back to my results").click()
    expect(card).to_be_in_viewport()
    assert (names(page), asked(page)) == (listed, results)
    page.goto("/about")  # an address with no search in it
    page.get_by_role("link", name="Back to my results").click()
    assert asked(page) == results


def test_the_precise_position_reaches_a_hotels_page_but_no_address(visit):
    here, seen = {"latitude": 51.51349, "longitude": -0.13451}, []
    page = visit(geolocation=here, permissions=["geolocation"])
    page.on("request", lambda request: seen.append(f"{request.url} {request.headers.get('referer')}"))
    page.get_by_role("button", name="Use my location").click()
    distance = page.locator(".card .facts span", has_text="away").first.inner_text().removesuffix(" away")
    page.locator(".card h3 a").first.click()
    expect(page.locator("#for-you .facts")).to_have_text(f"{distance} from your location")
    assert not re.search(r"51\.513|0\.134", " ".join([*seen, page.content()]))
    expect(visit(page.url).locator("#for-you")).to_contain_text("its distances are rough")


def test_filters_on_reviews_combine_though_answers_are_slow(visit):
    page, held = visit("/hotels/3?need=lift", PHONE), []
    page.route(re.compile(r"/hotels/3\?"), lambda route: held.append(route))
    term = page.locator(".terms.positive a").first
    page.get_by_label("Written by").select_option("couple")
    page.get_by_label("With the words").fill("the")
    term.click()
    page.get_by_label("About").select_option("staff")
    page.locator("#trend select").select_option("staff")
    page.unroute_all()  # the held answers arrive
    wanted = {"q": "the", "aspect": "staff", "polarity": "positive", "traveller": "couple", "need": "lift"}
    wanted |= {"term": page.get_by_label("Naming").input_value(), "trend": "staff"}
    expect(page.locator(".chosen-filter")).to_have_count(6)
    expect(page.locator("#chart")).not_to_contain_text("Mean guest score")
    assert asked(page) == wanted
    page.get_by_role("link", name="Remove the filter: by couples").press("Enter")
    expect(page.locator(".chosen-filter")).to_have_count(5)
    expect(page.locator("#reviews")).to_be_focused()
    assert asked(page) | {"traveller": "couple"} == wanted
    page.get_by_role("link", name="Show all").click()
    expect(page).to_have_url(re.compile(r"/hotels/3\?trend=staff$"))


def test_a_filter_that_is_set_before_the_script_has_come_is_applied(visit):
    page = visit("/about")
    page.route("**/js/hotel.js", lambda route: None)
    page.goto("/hotels/3", wait_until="commit")
    page.get_by_label("About").select_option("staff")
    page.unroute_all()
    expect(page.locator("#review-count")).to_contain_text("about Staff")


def test_filters_combine_without_javascript(visit):
    page = visit("/hotels/3?thing=bed&trend=staff&search=want%3Dbed", java_script_enabled=False)
    page.get_by_label("Written by").select_option("couple")
    page.get_by_role("button", name="Filter").click()
    page.locator("#trend select").select_option("bed")
    page.get_by_role("button", name="Show").click()
    assert asked(page) == {"thing": "bed", "traveller": "couple", "trend": "bed", "search": "want=bed"}


def test_a_tap_names_a_mark(visit):
    page = visit("/hotels/3?aspect=staff&polarity=positive", PHONE, has_touch=True)
    marks, label = page.locator("mark"), "mark => getComputedStyle(mark, '::after').content"
    expect(page.locator(".legend .key")).to_have_text(["Praise", "Complaint", "Neutral"])
    marks.first.tap()
    assert [marks.nth(number).evaluate(label) for number in (0, 1)] == ['"Staff: praise"', "none"]
    page.get_by_label("Name them all").tap()
    assert marks.nth(1).evaluate(label) == '"Staff: praise"'
    check(page)
