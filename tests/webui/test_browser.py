"""Journeys in a real Chromium. Each fails on a console error, a serious accessibility finding or sideways scroll."""

import base64
import re
import shutil
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support import require, served
from tests.webui.conftest import HOSTILE

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}
TILE = base64.b64decode("R0lGODlhAQABAIAAAMzMzAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==")
SOHO = {"latitude": 51.513456, "longitude": -0.134567}


@pytest.fixture(scope="module")
def browser():
    chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        # A second name for loopback, which browsers do not count as secure.
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP insecure.test 127.0.0.1"]
        )


@pytest.fixture(scope="module")
def site(site_db):
    with served("serve", "--db", site_db) as address:
        yield address


@pytest.fixture
def visit(browser, site):
    problems, contexts = [], []

    def visit(path="/", viewport=DESKTOP, before=None, **options):
        context = browser.new_context(viewport=viewport, base_url=site, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1|insecure\.test)"), stub_outside)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on("dialog", problems.append)
        if before:
            before(page)
        page.goto(path)
        return page

    def stub_outside(route):
        if not route.request.url.startswith("https://tile.openstreetmap.org/"):
            problems.append(f"a third party: {route.request.url}")
        route.fulfill(body=TILE, content_type="image/gif")

    yield visit
    for context in contexts:
        assert context.cookies() == []
        context.close()
    assert problems == []


def check(page):
    expect(page.locator("[aria-busy]")).to_have_count(0)
    page.wait_for_timeout(300)  # a fade would be measured as poor contrast
    findings = [f for f in Axe().run(page).response["violations"] if f["impact"] in ("serious", "critical")]
    assert [(finding["id"], [node["html"][:120] for node in finding["nodes"][:3]]) for finding in findings] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def names(page):
    return page.locator(".card h3").all_inner_texts()


def heading(page):
    return expect(page.locator("#results-heading"))


@pytest.mark.parametrize(
    ("viewport", "scheme"), [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "light"), (DESKTOP, "dark")]
)
def test_every_page_is_accessible_and_fits(visit, viewport, scheme):
    page = visit(viewport=viewport, color_scheme=scheme)
    expect(page.locator(".card h3").first).to_be_in_viewport()
    for path in ("/?near=51.5,-0.12&want=view:must&q=kettle+xyzzy&party=solo", "/?near=40,-74", "/?city=Vienna",
                 "/?city=London&radius=0.1&must=parking", "/hotels/3", "/hotels/68", "/about",
                 "/?city=London&must=pool&want=kettle",
                 "/compare?hotel=3&hotel=4&hotel=67&hotel=68"):  # fmt: skip
        page.goto(path)
        check(page)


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


def test_a_hotels_reviews_and_trend_follow_their_filters(visit):
    page = visit("/hotels/3", PHONE)
    page.get_by_label("About").select_option("staff")
    page.get_by_label("Opinion", exact=False).last.select_option("positive")
    expect(page).to_have_url(re.compile(r"aspect=staff&polarity=positive$"))
    assert set(page.locator("mark").evaluate_all("all => all.map(m => m.className + m.title)")) == {"positiveStaff"}
    page.locator("#trend select").select_option("staff")
    expect(page.locator("#chart")).not_to_contain_text("Mean guest score")
    page.locator(".terms.negative a").first.click()
    expect(page.locator("mark.negative").first).to_be_visible()
    expect(page.get_by_label("About")).to_have_value("")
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


def test_a_shortlist_is_kept_and_compared(visit):
    page = visit(viewport=PHONE)
    saved = names(page)[:3]
    for name in saved:
        page.get_by_role("button", name=f"Save {name}").click()
    page.reload()
    page.get_by_role("link", name=re.compile(r"Shortlist\s*3")).click()
    page.get_by_role("button", name=f"Remove {saved[2]}").click()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.locator("thead th a")).to_have_text(saved[:2])
    expect(page.locator(".ahead").first).to_be_visible()
    check(page)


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
