"""Journeys in a real Chromium, from a past stay to a search."""

import re

import pytest
from playwright.sync_api import expect

from tests.webui.browsing import PHONE, check, names


def sharing(page, side):
    """The names of three listed hotels with a trait in common."""
    cards = page.locator("[data-traits]").evaluate_all(
        "all => all.map(b => [b.dataset.name, JSON.parse(b.dataset.traits)])"
    )
    having = {}
    for name, traits in cards:
        for trait in traits[side]:
            having.setdefault(trait["id"], []).append(name)
    return max(having.values(), key=len)[:3]


@pytest.mark.parametrize("has_script", [True, False])
def test_a_pasted_review_leads_to_a_search(visit, has_script):
    page, asked = visit("/?city=Barcelona", PHONE, java_script_enabled=has_script), []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="Start from a review you wrote").click()
    page.get_by_label("Your review").fill("The street was so noisy that we hardly slept. The staff were lovely.")
    page.get_by_role("button", name="Find my wishes").click()
    expect(page.locator(".read-wishes li").first).to_contain_text(re.compile("Quiet.*You complained.*noisy", re.S))
    expect(page.locator("#outcome-heading")).to_be_in_viewport()
    if has_script:
        check(page)
    page.get_by_role("checkbox", name="Staff").uncheck()
    page.get_by_role("button", name="Find hotels").click()
    expect(page).to_have_url(re.compile(r"/\?want=quiet%3A[\d.]+&city=Barcelona$"))
    assert not any("noisy" in url for url in asked)


def test_like_this_hotel_but_elsewhere(visit):
    page = visit("/hotels/3", PHONE)
    name = page.get_by_role("heading", level=1).inner_text()
    page.get_by_label("Look in").select_option("Amsterdam")
    page.get_by_role("button", name="Find similar").click()
    expect(page.locator("#liked")).to_contain_text(re.compile(f"Like {name}.*sets it apart.*is usual", re.S))
    check(page)
    page.get_by_label("Staff", exact=True).check()
    expect(page).to_have_url(re.compile(r"like=3&want=staff:important$"))
    ranked = names(page)
    page.get_by_role("link", name="Make these my own wishes").click()
    expect(page.locator("#liked")).to_have_count(0)
    assert names(page) == ranked
    expect(page.locator("[name=like]")).to_have_value("")


def test_a_dismissed_hotel_folds_up_and_can_be_brought_back(visit):
    page = visit(viewport=PHONE)
    first, second = names(page)[:2]
    for name in (first, second):
        page.get_by_role("button", name=f"Dismiss {name}").click()
    expect(page.get_by_role("button", name=f"Bring back {second}")).to_be_focused()
    page.reload()
    expect(page.locator(".card .measures:visible")).to_have_count(8)
    assert page.locator(".card-foot").last.bounding_box()["height"] < 45  # its three controls share a line
    check(page)
    page.get_by_role("button", name=f"Bring back {first}").click()
    expect(page.locator(".card .measures:visible")).to_have_count(9)
    page.get_by_role("link", name="Shortlist").click()
    check(page)
    page.get_by_role("button", name=f"Bring back {second}").click()
    expect(page.locator("#dismissed")).to_be_hidden()


def test_saved_hotels_suggest_a_wish_and_it_is_only_an_offer(visit):
    page, asked = visit("/?city=London"), []
    page.on("request", lambda request: request.resource_type == "fetch" and asked.append(request.url))
    before = names(page)
    for name in sharing(page, "good"):
        expect(page.locator(".offer")).to_have_count(0)
        page.get_by_role("button", name=f"Save {name}").click()
    expect(page.locator(".card .offer")).to_contain_text("All three hotels that you saved stand out for")
    assert (names(page), asked) == (before, [])
    check(page)
    page.goto("/?city=Barcelona")
    offered = page.locator("#summary .offer a").inner_text()
    page.get_by_role("link", name=offered).click()
    expect(page).to_have_url(re.compile(r"\?city=Barcelona&want=[\w-]+:important$"))
    expect(page.get_by_role("link", name=offered)).to_have_count(0)
    page.goto("/compare")
    page.get_by_role("button", name="No thanks").click()
    page.reload()
    expect(page.get_by_role("link", name=offered)).to_have_count(0)


def test_what_the_lists_suggest(visit):
    page = visit("/about")

    def suggested(saved, dismissed=()):
        """A hotel is its good traits, a slash, and its bad ones."""

        def traits(hotel):
            sides = ([{"id": letter, "label": letter} for letter in side] for side in hotel.split("/"))
            return dict(zip(("good", "bad"), sides, strict=True))

        script = "lists => import('/static/js/taste.js').then(taste => taste.suggestions(...lists))"
        return [wish["reason"] for wish in page.evaluate(script, [[*map(traits, saved)], [*map(traits, dismissed)]])]

    assert suggested(["Q/", "Q/"]) == []
    assert suggested(["SQ/", "QS/", "Q/"]) == ["All three hotels that you saved stand out for Q."]
    assert suggested(["Q/", "Q/", "Q/", "/"]) == ["Three of the four hotels that you saved stand out for Q."]
    assert suggested(["Q/", "Q/", "Q/", "/", "/"]) == []
    assert suggested(["Q/", "Q/", "Q/"], ["Q/", "Q/"]) == []
    assert suggested([], ["/B", "/B", "S/B"]) == ["All three hotels that you dismissed are weak on B."]
