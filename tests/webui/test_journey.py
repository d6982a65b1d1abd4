"""What the pages beyond the results make of a search, and where their links lead."""

import html
import re
import shutil
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from sqlalchemy import update

from recommender.storage.database import Database
from recommender.storage.tables import hotels
from webui.app import create_app
from webui.hosting import Hosting

SEARCH = "city=London&q=a+good+bed&want=quiet:nice&party=couple&sort=nearest&page=2"


def carrying(path, search=SEARCH):
    return f"{path}{'&' if '?' in path else '?'}{urlencode({'search': search})}"


def links(page):
    return [urlsplit(html.unescape(address)) for address in re.findall(r'<a [^>]*?href="([^"]+)"', page)]


def text_of(page, element_id):
    inner = re.search(rf'<(\w+)[^>]* id="{element_id}".*?>(.*?)</\1>', page, re.S)[2]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", inner)).split())


@pytest.fixture
def altered(site_db, tmp_path):
    """A site whose hotels have these facts, by id."""

    def altered(facts):
        database = Database(shutil.copy(site_db, tmp_path / "altered.db"))
        with database.writing() as connection:
            for hotel_id, values in facts.items():
                connection.execute(update(hotels).where(hotels.c.id == hotel_id).values(**values))
        return create_app(database, None, hosting=Hosting.parse(photo_hosts=["photos.example"])).test_client()

    return altered


@pytest.mark.parametrize(
    "path",
    ["/hotels/3?q=bed", "/hotels/999", "/hotels/3?polarity=x", "/compare", "/compare?hotel=3&hotel=4", "/about",
     "/reviews?q=bed", "/hotels?q=house", "/my-review", "/nowhere"],
)  # fmt: skip
def test_every_page_leads_back_and_passes_the_search_on(client, path):
    page = client.get(carrying(path)).text
    inside = [link for link in links(page) if not link.netloc and link.path and not link.path.endswith(".json")]
    assert re.search(rf'id="way-back" href="/\?{re.escape(html.escape(SEARCH))}[#"]', page)
    assert [link for link in inside if link.path != "/" and parse_qs(link.query).get("search") != [SEARCH]] == []


def test_a_hotels_city_is_searched_with_the_same_wishes(client):
    page = client.get(carrying("/hotels/67", "near=51.5,-0.12&place=Soho&radius=1&want=bed&party=solo&page=3")).text
    assert '<a href="/?want=bed&amp;party=solo&amp;city=Vienna">Hotels in Vienna</a>' in page


def test_what_no_longer_works_in_a_search_is_left_out_and_the_rest_kept(client):
    broken = "city=Atlantis&want=bed&want=xyzzy&like=999&party=solo"
    said = text_of(client.get(carrying("/hotels/3", broken)).text, "for-you")
    assert "is left out: Atlantis, xyzzy, 999." in said
    assert "Bed" in said
    assert 'href="/?want=bed&amp;party=solo">Search without that' in client.get(f"/?{broken}").text
    assert 'href="/?want=bed">Search without that' in client.get("/?want=bed&page=0").text


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/?want=xyzzy", "“xyzzy” is not something that we know about hotels."),
        ("/hotels/3?aspect=xyzzy", "“xyzzy” is not something that we know about hotels."),
        ("/hotels/3?need=xyzzy", "“xyzzy” is not something that we know about hotels."),
        ("/hotels/999", "This hotel is not on the site. It may have been taken off since the link was made."),
        ("/compare?hotel=x", "The hotel's number must be a whole number, 1 or more."),
        (carrying("/about", "q=" + "a" * 9000), "The search in this address is too long."),
    ],
    ids=range(6),
)
def test_an_error_page_speaks_plainly(client, path, message):
    assert html.unescape(re.search(r'class="lead">(.*?)<', client.get(path).text)[1]) == message


@pytest.mark.parametrize("path", ["/hotels/3?aspect=bed", "/reviews?city=London&q=bed"])
def test_a_page_past_the_end_goes_to_the_last(client, path):
    landed = client.get(carrying(f"{path}&page=99999999999"), follow_redirects=True)
    assert re.search(r"Page (\d+) of \1<", landed.text)
    assert landed.request.args["search"] == SEARCH


def test_a_comparison_opens_though_its_link_names_too_many_hotels_or_a_lost_one(client):
    page = client.get("/compare?" + urlencode({"hotel": [1, 999, 1, 2, 3, 4, 5]}, doseq=True)).text
    assert 'data-hotels="1,2,3,4"' in page
    assert "1 hotel in this link is no longer on this site." in page
    assert f"this leaves out {client.get('/api/v1/hotels/5').json['name']}." in page


def test_an_id_that_was_merged_names_the_hotel_that_took_it_in(altered):
    site = altered({68: {"merged_into": 67, "reviews": 0}})
    named = site.get("/compare/saved?hotel=68&hotel=999").json
    assert (named["68"]["id"], named["68"]["city"], named["999"]) == ("67", "Vienna", None)
    assert 'data-hotels="67,3"' in site.get("/compare?hotel=68&hotel=3&hotel=67").text
    assert 'data-save="67"' in site.get("/hotels/68").text


def test_one_more_filter_gives_the_reviews_that_are_on_both_lists(client):
    def found(**wanted):
        answer = client.get("/api/v1/hotels/3/reviews", query_string=wanted | {"limit": 100}).json
        assert answer["total"] <= 100
        return {review["id"] for review in answer["reviews"]}

    profile = client.get("/api/v1/hotels/3").json
    need = max(profile["needs"].values(), key=lambda need: need["has"])["id"]
    for other in ({"need": need}, {"term": "breakfast"}):
        assert found(aspect="staff", **other) == found(aspect="staff") & found(**other) != set()


def test_alternatives_meet_the_travellers_conditions(client):
    ranked = client.get("/api/v1/recommendations?city=London&want=bed&limit=100").json["results"]
    meeting = client.get("/api/v1/recommendations?city=London&must=bed&limit=100").json["results"]
    page = client.get(carrying(f"/hotels/{ranked[-1]['id']}", "city=London&must=bed")).text
    offered = {int(found) for found in re.findall(r'<h3><a href="/hotels/(\d+)', page)}
    assert "it is not praised enough for your must, “Bed”" in text_of(page, "for-you")
    assert "that meet all your conditions" in text_of(page, "alternatives")
    assert set() < offered <= {hotel["id"] for hotel in meeting}


@pytest.mark.parametrize(
    ("doubt", "said"), [({"approximate": True}, "Position uncertain"), ({"lat": None, "lng": None}, "Not on the map")]
)
def test_a_doubtful_position_gives_no_distance_and_is_not_nearby(client, altered, doubt, said):
    profiles = (client.get(f"/api/v1/hotels/{hotel_id}").json for hotel_id in range(1, 60))
    weak = next(one for one in profiles if one["alternatives"] and one["alternatives"][0]["distance_km"])
    hotel, offered, search = weak["id"], weak["alternatives"][0]["id"], f"near={weak['lat']:.3f},{weak['lng']:.3f}"
    site = altered({hotel: doubt})
    page = site.get(carrying(f"/hotels/{hotel}", search)).text
    assert said in text_of(page, "for-you")
    assert f"Similar hotels in {weak['city']}" in text_of(page, "alternatives")
    assert "from this one" not in page
    assert said in site.get(carrying(f"/compare?hotel={hotel}&hotel={offered}", search)).text
    others = altered({offered: doubt}).get(f"/api/v1/hotels/{hotel}").json["alternatives"]
    assert offered not in [other["id"] for other in others]


def test_outside_links_have_the_form_that_their_providers_document(altered):
    """Google's Maps URLs take `api=1` and a `destination` in words. Booking.com's own search box sends `ss`."""
    facts = {"name": "Rose & Crown #1", "url": None}
    site = altered({67: facts | {"address": "Graben 1"}, 68: facts | {"address": "Graben 2, 1010 Vienna"}})
    for hotel_id, address in ((67, "Graben 1, Vienna"), (68, "Graben 2, 1010 Vienna")):
        outside = [link for link in links(site.get(carrying(f"/hotels/{hotel_id}")).text) if link.netloc]
        assert {f"{link.scheme}://{link.netloc}{link.path}": parse_qs(link.query) for link in outside} == {
            "https://www.google.com/maps/dir/": {"api": ["1"], "destination": [f"Rose & Crown #1, {address}"]},
            "https://www.booking.com/searchresults.html": {"ss": ["Rose & Crown #1, Vienna"]},
        }


def test_a_listing_shows_on_the_page_and_in_the_comparison(altered):
    listed = {"price": 120, "currency": "EUR", "stars": 4, "photo": "https://photos.example/a.jpg"}
    other = {"price": 60, "currency": "GBP", "photo": "https://tracker.example/a.jpg", "url": "javascript:alert(1)"}
    site = altered({67: listed | {"url": "https://www.inn.example/book?a=1"}, 68: other})
    page, compared = site.get("/hotels/67").text, site.get("/compare?hotel=67&hotel=68").text
    for shown in ("€120", "★★★★", 'src="https://photos.example/a.jpg"', 'href="https://www.inn.example/book?a=1"'):
        assert (shown in page, shown in compared) == (True, True), shown
    assert "Book on inn.example" in page
    assert "in different currencies, so not compared" in compared
    assert not re.search("tracker.example|javascript:|cheaper", compared)


def test_with_no_listing_nothing_is_missed(client):
    assert not re.search("Price|Stars|Not known|a night", client.get("/compare?hotel=67&hotel=68").text)


def test_a_strength_that_was_wished_for_is_shown_once(client):
    def strengths(address):
        return re.findall(r'kicker praise">Strength</p>\s*<h3>(.*?)</h3>', client.get(address).text)

    best = client.get("/api/v1/recommendations?city=London&want=breakfast").json["results"][0]["id"]
    every = strengths(f"/hotels/{best}")
    assert "Breakfast" in every
    assert strengths(carrying(f"/hotels/{best}", "want=breakfast")) == [one for one in every if one != "Breakfast"]
    assert strengths(carrying(f"/hotels/{best}", "party=couple")) == every


def test_a_comparison_says_whom_it_weighs_and_what_distance_cost(client):
    search = "near=51.5,-0.12&want=bed"
    far = client.get(f"/api/v1/recommendations?{search}&sort=nearest").json["results"][-3:]
    addresses = [f"hotel={hotel['id']}" for hotel in far]
    two, three = (client.get(carrying("/compare?" + "&".join(addresses[:count]), search)).text for count in (2, 3))
    assert 'id="weighed"' not in two
    assert text_of(three, "weighed").startswith("This weighs the two that match best.")
    assert re.findall(r"Distance took off ([\d.]+)", three) == [f"{hotel['distance_cost']:.1f}" for hotel in far]


def test_more_wishes_are_not_suggested_when_no_hotel_is_left(client):
    assert 'class="examples"' in client.get("/?city=London").text
    assert 'class="examples"' not in client.get("/?city=London&radius=0.1&max_price=1").text
