import re

import pytest

from ingest.sources.sample.demo import demo_database
from recommender.directory.hotels import find_hotel
from recommender.hotel.comparison import compare
from recommender.search.request import Search
from recommender.search.settling import settle
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from tests.support import refusal, review, reviews, write_csv
from webui.app import create_app
from webui.context import Tiles

PAGES = ["/", "/?near=0,0", "/hotels/1", "/hotels/67?trend=bed", "/compare", "/compare?hotel=3&hotel=67", "/about"]
PAGES += ["/?want=bed&party=solo&purpose=business&q=bar,+xyzzy", "/?near=51.5,0&must=bed&radius=0.1"]
PAGES += ["/reviews", "/reviews?city=Vienna&q=img+onerror", "/hotels/67?q=src", "/hotels", "/hotels?q=<img"]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_strict_and_sets_no_cookie(client, path):
    answer = client.get(path)
    policy = answer.headers["Content-Security-Policy"]
    assert answer.status_code == 200
    assert "Set-Cookie" not in answer.headers
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "http" not in policy
    assert not re.search(r"<img|<script>|style=|onerror=\"", answer.text)


def test_only_the_tile_server_is_allowed_besides(site_db):
    tiles = Tiles.parse("https://{s}.tiles.example/{z}/{x}/{y}.png", "")
    policy = create_app(Database(site_db), tiles).test_client().get("/").headers["Content-Security-Policy"]
    assert re.findall(r"http\S+", policy) == ["https://*.tiles.example;"]
    assert "--tiles" in refusal("serve", "--tiles", "https://a; script-src */{z}", "--db", site_db)


def test_the_form_becomes_one_tidy_address(client):
    sent = "/?city=London&near=&place=&where=paddington&q=&want=bed&how-bed=must&how-quiet=nice&party=&sort=match"
    assert client.get(sent).location == "/?near=51.516,-0.177&place=Paddington,+London&want=bed:must"
    assert client.get("/?city=London&where=Wien").location == "/?city=Vienna"
    assert "do not know a place called “Xyzzy”" in client.get("/?city=London&where=Xyzzy").text


def test_an_exact_position_is_rounded_out_of_the_address(client):
    assert client.get("/?near=51.512345,-0.123456&want=bed").location == "/?near=51.512,-0.123&want=bed"


@pytest.mark.parametrize(
    "path", ["/?near=9,999", "/?page=0", "/?want=x", "/hotels/999", "/hotels/1?trend=x", "/compare?hotel=1&hotel=x"]
)
def test_a_bad_address_gets_a_page_with_a_way_on(client, path):
    answer = client.get(path)
    assert answer.status_code in (404, 422)
    assert "Start a new search" in answer.text


def test_a_hotel_with_nothing_but_a_name_and_a_text_has_its_pages(db, add):
    add(db, [{"hotel": "Fern Inn", "text": "We slept."}])
    client = create_app(Database(db), None).test_client()
    assert ["Fern Inn" in client.get(path).text for path in ("/", "/?near=1,1&want=bed", "/hotels/1")] == [True] * 3


def test_only_real_differences_are_marked(db, add):
    add(db, reviews(60, "A", "Great bed. Nice staff") + reviews(60, "B", "Nice staff", "Awful bed"))
    with snapshot(Database(db)) as data:
        found = compare(data, [find_hotel(data, 1), find_hotel(data, 2)], settle(data, Search(city="London")))
    verdicts = {row.id: [cell.verdict for cell in row.cells] for row in found.others}
    assert (verdicts["bed"], verdicts["parking"]) == (["ahead", "behind"], [None, None])


def test_the_demo_says_that_it_is_invented_and_keeps_to_itself(tmp_path, monkeypatch, client, db):
    from ingest.progress import Progress

    monkeypatch.setattr("ingest.sources.sample.demo.user_cache_path", lambda *args, **options: tmp_path)
    monkeypatch.setenv("STAYMATCH_DB", str(db))
    demo = demo_database(Progress())
    page = create_app(demo, None).test_client().get("/").text
    assert "invented" in page
    assert "staymatch ingest --kaggle" in page
    assert db.exists() is False
    assert "invented" not in client.get("/").text
    assert "never share" in refusal("ingest", write_csv(tmp_path / "mine.csv", [review(liked="Nice")]), "--db", demo)
