"""The chips on the search page. The reader's marks are written out, so each test has the reading that it needs."""

import html
import re
from urllib.parse import urlencode

import pytest

from tests.support import refusal, run, run_json
from tests.webui.conftest import HOSTILE
from tests.webui.results_page import Page, plain


@pytest.fixture
def ask(client, say):
    def ask(line, doubtful=(), **controls):
        return Page(client, "/?" + urlencode({"q": say(line, doubtful)} | controls, doseq=True))

    return ask


def test_a_wish_is_reweighted_removed_and_put_back_without_touching_the_rest(ask):
    page = ask("[quiet|quiet], maybe a [view|view?]", city="London", want="bed:7")
    assert page.chips == ["Quiet important", "View nice", "Bed weight 7"]
    page = page.click("quiet", "Nice to have")
    assert page.chips == ["Quiet nice", "View nice", "Bed weight 7"]
    page = page.click("quiet", "Remove")
    assert (page.chips, page.offers) == (["View nice", "Bed weight 7"], ["Add Quiet removed"])
    assert page.query.to_dict() == {"q": "quiet, maybe a view", "city": "London", "want": "bed:7", "drop": "quiet"}
    assert page.click("quiet").chips == ["Quiet important", "View nice", "Bed weight 7"]


def test_a_must_says_how_many_hotels_it_removed_everywhere(ask, say, client, site_db):
    page = ask("[breakfast|breakfast!] is essential", city="London")
    removed = 22 - int(page.heading.split()[0])
    assert 0 < removed < 22
    assert page.chips == [f"Breakfast must, removed {removed} hotels"]
    assert page.click("breakfast", "Important").heading == "22 hotels in London"
    command = "recommend", "--db", site_db, "--city", "London", "--wish", page.query["q"], "--want", "bed"
    assert [wish["removed"] for wish in run_json(*command)["wishes"]] == [removed, None]
    assert f"Breakfast (must, removed {removed} hotels), Bed (nice)" in run(*command)


def test_a_must_is_not_blamed_for_hotels_beyond_the_radius(client):
    address = "/api/v1/recommendations?city=London&radius=2"
    within, kept = client.get(address).json, client.get(address + "&must=pool").json
    assert 0 < within["total"] < 22
    assert kept["wishes"][0]["removed"] == within["total"] - kept["total"]


def test_an_unsure_or_rejected_wish_is_one_click_away_and_never_a_must(ask):
    page = ask("a [dip|pool!] is vital, no [gym|gym-]", doubtful=["dip"], city="London")
    assert (page.chips, page.offers) == ([], ["Add Pool", "Add Gym not needed"])
    assert "Did you mean" in page.reading
    page = page.click("pool").click("gym")
    assert (page.chips, page.offers) == (["Pool important", "Gym important"], [])


def test_without_its_place_the_search_stays_in_that_city(ask):
    page = ask("by the [Sagrada Familia|@place]")
    assert page.chips == ["Near Sagrada Família"]
    page = page.click("place:", "Remove")
    assert (page.heading, page.offers) == ("22 hotels in Barcelona", ["Add Near Sagrada Família removed"])
    assert page.click("place:").heading.endswith("near Sagrada Família")
    assert ask("by [Park Güell|@place]", drop=page.query["drop"]).chips == ["Near Park Güell"]


def test_a_chosen_city_wins_until_the_words_are_clicked(ask):
    page = ask("in [Barcelona|@city]", city="London")
    assert (page.heading, page.offers) == ("22 hotels in London", ["Add In Barcelona you chose another place"])
    assert page.click("place:").heading == "22 hotels in Barcelona"


def test_the_party_is_changed_and_removed(ask):
    page = ask("with [the kids|@family]")
    assert (page.chips, "by families" in page.html) == (["Families"], True)
    page = page.click("party:", "Couples")
    assert (page.chips, "by couples" in page.html) == (["Couples"], True)
    page = page.click("party:", "Remove")
    assert (page.chips, page.offers, "by families" in page.html) == ([], ["Add Families removed"], False)


def test_what_cannot_be_ranked_on_is_offered_as_a_search_and_stays_text(ask):
    page = ask(f"a [B&B #1|other], [{HOSTILE}|other], near [<b>home|@place], under [90|@price]", city="Vienna")
    assert 'href="/reviews?city=Vienna&amp;q=B%26B+%231&amp;search=' in page.reading
    assert f"We cannot rank on {HOSTILE}." in plain(page.reading)
    assert "We do not know where <b>home is" in plain(page.reading)
    assert "Up to 90 a night we know no prices" in plain(page.reading)


def test_the_form_carries_only_the_drops_that_still_apply(ask, client):
    page = ask("[quiet|quiet]", drop=["quiet", "bar"], want="term:hairdryer:nice")
    assert re.findall(r'type="hidden" name="(?:want|drop)" value="(.*?)"', page.html) == [
        "term:hairdryer:nice",
        "quiet",
    ]
    assert client.get("/?where=&q=&drop=quiet").location == "/"


def test_a_wish_in_an_old_address_is_changed_whatever_it_is_called(client):
    page = Page(client, "/?city=London&want=Room+size:3&must=roof&unknown=1")
    page = page.click("space", "Nice to have").click("terrace", "Important")
    assert page.query.to_dict(flat=False) == {"city": ["London"], "want": ["space:nice", "terrace:important"]}


def test_a_thing_is_wanted_by_its_id(site_db):
    command = "recommend", "--db", site_db, "--city", "London", "--want"
    wishes = run_json(*command, "term:Pillows:3", "--must", "term:pool")["wishes"]
    assert [(wish["id"], wish["weight"]) for wish in wishes] == [("term:pillow", 3), ("pool", 3)]
    assert "no thing 'xyzzy'" in refusal(*command, "term:xyzzy")


def test_the_examples_are_understood(client):
    links = re.findall(r'<a data-live lang="\w+" href="([^"]+)"', client.get("/").text)
    pages = [Page(client, html.unescape(link)) for link in links]
    assert [[chip.split()[0] for chip in page.chips] for page in pages] == [
        ["Quiet", "Pets"],
        ["Lift", "Families"],
        ["Cleanliness", "Value"],
    ]
