import base64
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from recommender.storage.database import Database
from recommender.wishes.model import WISH_MODEL
from tests.marks import marked
from tests.support import require, review, reviews, run, served, write_csv
from tests.webui.browsing import DESKTOP
from webui.app import create_app

HOSTILE = '<img src=x onerror="alert(1)"></script>\'{{7*7}}'
TILE = base64.b64decode("R0lGODlhAQABAIAAAMzMzAAAACH5BAAAAAAALAAAAAABAAEAAAICRAEAOw==")


@pytest.fixture(scope="session")
def site_db(sample_file, sample_db, tmp_path_factory):
    """The sample, with Vienna added: two hotels on one spot, and markup where text should be."""
    db = tmp_path_factory.mktemp("site") / "site.db"
    db.write_bytes(sample_db.read_bytes())
    spot = {"city": "Vienna", "lat": 48.2, "lng": 16.37}
    rows = reviews(6, HOSTILE, f"Great bed {HOSTILE}", tags=f"Couple, Room {HOSTILE}", **spot)
    rows += [review("Twin " + "Donaudampfschifffahrt" * 4, "Nice staff", **spot)]
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


@pytest.fixture
def client(site_db):
    return create_app(Database(site_db), None).test_client()


@pytest.fixture
def say(monkeypatch):
    """Has the wish reader mark a request as it is written out here. Gives its plain text."""

    def say(line, doubtful=()):
        request = marked(line, doubtful)
        monkeypatch.setattr(WISH_MODEL, "mark", lambda text: request)
        return request.text

    return say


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
