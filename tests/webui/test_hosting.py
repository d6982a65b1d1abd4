import html
import re
from xml.etree import ElementTree

import pytest

from recommender.storage.database import Database
from tests.support import refusal
from webui.app import create_app
from webui.hosting import Hosting

SITE = "https://hotels.example.org"
FORGED = {"Host": "forged.example", "X-Forwarded-Host": "forged.example"}


@pytest.fixture
def hosted(site_db):
    return lambda **options: create_app(Database(site_db), None, hosting=Hosting.parse(**options)).test_client()


def addresses(answer):
    return [loc.text for loc in ElementTree.fromstring(answer.data).findall(".//{*}loc")]


@pytest.mark.parametrize(
    ("url", "is_shown"),
    [
        ("https://photos.example/a.jpg", True),
        ("https://eu.CDN.example/a.jpg", True),
        ("https://cdn.example/a.jpg", False),
        ("https://photos.example.other.example/a.jpg", False),
        ("https://photos.example@other.example/a.jpg", False),
        ("https://other.example\\.cdn.example/a.jpg", False),
        ("https://photos.example:8443/a.jpg", False),
        ("javascript://photos.example/a", False),
    ],
)
def test_a_photo_is_shown_only_from_a_named_host(url, is_shown):
    assert Hosting.parse(photo_hosts=["photos.example, *.cdn.example"]).shown_photo(url) == (url if is_shown else None)
    assert Hosting().shown_photo(url) is None


def test_the_policy_allows_those_hosts_for_images_alone(hosted):
    policy = hosted(photo_hosts=["*.cdn.example"]).get("/about").headers["Content-Security-Policy"]
    assert [part for part in policy.split("; ") if "example" in part] == ["img-src 'self' *.cdn.example"]


@pytest.mark.parametrize(
    "bad", ["--photo-host=*", "--photo-host=a;script-src", "--api-origin=a.example", f"--public-url={SITE}/hotels"]
)
def test_a_bad_host_is_refused_by_its_option(bad, site_db):
    assert bad.partition("=")[0] in refusal("serve", bad, "--db", site_db)


def test_only_named_origins_may_call_the_api_and_only_the_api(hosted):
    def allowed(client, origin, path="/api/v1/cities"):
        return client.get(path, headers={"Origin": origin}).headers.get("Access-Control-Allow-Origin")

    client = hosted(api_origins=["https://App.example/"])
    assert allowed(client, "https://app.example") == "https://app.example"
    assert allowed(client, "https://app.example.other.example") is None
    assert allowed(client, "https://app.example", "/about") is None
    assert client.get("/api/v1/cities").cache_control.no_cache  # so no cache gives one origin another's answer
    assert allowed(hosted(), "https://app.example") is None
    assert allowed(hosted(api_origins=["*"]), "https://app.example") == "*"
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    preflight = client.options("/api/v1/wishes/from-review", headers=asked | {"Origin": "https://app.example"})
    assert preflight.headers["Access-Control-Allow-Headers"] == "content-type"


def test_the_sitemap_lists_each_page_once_at_the_public_address(hosted):
    client = hosted(public_url=SITE)
    listed = addresses(client.get("/sitemap.xml?search=want%3Dbed", headers=FORGED))
    assert len(set(listed)) == len(listed)
    assert {f"{SITE}/", f"{SITE}/?city=Vienna", f"{SITE}/about", f"{SITE}/hotels/68"} <= set(listed)
    assert sum("/hotels/" in address for address in listed) == client.get("/healthz").json["hotels"]
    assert f"Sitemap: {SITE}/sitemap.xml\n" in client.get("/robots.txt", headers=FORGED).text


def test_a_large_sitemap_is_an_index_of_parts(hosted, monkeypatch):
    client = hosted(public_url=SITE)
    whole = addresses(client.get("/sitemap.xml"))
    monkeypatch.setattr("webui.crawlers.HOTELS_IN_A_PART", 30)
    parts = [addresses(client.get(part.removeprefix(SITE))) for part in addresses(client.get("/sitemap.xml"))]
    assert [len(part) for part in parts[1:]] == [30, 30, 8]
    assert [address for part in parts for address in part] == whole
    assert client.get("/sitemap-4.xml").status_code == 404


def test_without_a_public_address_no_host_header_is_repeated(client):
    assert addresses(client.get("/sitemap.xml"))[0] == "http://localhost/"
    assert client.get("/sitemap.xml").cache_control.no_store
    assert client.get("/sitemap.xml", headers=FORGED).status_code == 404
    assert not any("forged" in client.get(path, headers=FORGED).text for path in ("/robots.txt", "/hotels/1", "/"))


def test_each_page_has_a_title_and_a_preview_of_its_own(hosted):
    client, titles = hosted(public_url=SITE), set()
    paths = "/?city=Vienna&want=bed", "/hotels/67", "/hotels/1/owner", "/compare?hotel=1&hotel=2", "/about"
    for path in paths:
        page = client.get(path, headers=FORGED).text
        tags = {name: html.unescape(text) for name, text in re.findall(r'property="og:(\w+)" content="([^"]*)"', page)}
        assert html.unescape(re.search("<title>(.*) · staymatch</title>", page)[1]) == tags["title"]
        assert tags["url"] == SITE + path
        assert client.get(tags["image"].removeprefix(SITE)).mimetype == "image/png"
        assert re.search('rel="canonical" href="(.*)"', page)[1] == SITE + re.sub("&want.*|.hotel=.*", "", path)
        titles.add(tags["title"])
    assert len(titles) == len(paths)
