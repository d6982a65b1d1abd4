"""Screen sizes, and what the browser tests ask of any page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 900}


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
