"""Needs and alerts, from a file of reviews to the command line, the API and the pages."""

import html
import json
import lzma
import re

import pytest

from recommender.domain.catalogue import load_catalogue
from recommender.domain.errors import UserError
from recommender.storage.database import Database
from recommender.storage.tables import fits
from tests.support import ROOT, exported, ranked, refusal, review, reviews, run, run_json, write_csv
from webui.app import create_app

LONDON = ("--city", "London")
BITTEN = "We were bitten by bed bugs", "There were bed bugs in our room"


def town_rows():
    def alone(hotel, disliked, date):
        return review(hotel, disliked=disliked, date=date)

    return [
        *reviews(5, "Lido", "Lovely swimming pool. Our dog was very welcome."),
        *reviews(3, "Lido", "The lift was fast and modern", date="2024-05-02"),
        review("Lido", "Great pool. The pool was warm.", date="2024-07-01"),
        review("Lido", disliked="There was no pool", date="2023-01-01"),
        *reviews(17, "Slowcoach", disliked="The lift was very slow", score=9.5),
        *reviews(4, "Dry Dock", disliked="There is no pool. No lift."),
        *reviews(6, "Drained", "Lovely swimming pool", date="2022-06-01"),
        *reviews(3, "Drained", disliked="There is no pool"),
        *reviews(6, "Silent", "Friendly staff", score=10),
        *reviews(4, "Itchy", "Friendly staff"),
        *(alone("Itchy", text, f"2024-0{month}-10") for month, text in enumerate(BITTEN, 3)),
        alone("Itchy", "My watch was stolen from the room", "2024-05-01"),
        *reviews(4, "Cured", "Friendly staff"),
        *(alone("Cured", text, f"2022-0{month}-10") for month, text in enumerate(BITTEN, 3)),
    ]


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    db = tmp_path_factory.mktemp("needs") / "town.db"
    run("ingest", write_csv(db.with_suffix(".csv"), town_rows()), "--db", db)
    return db


@pytest.fixture(scope="module")
def client(town):
    return site(town)


def site(db):
    return create_app(Database(db), None).test_client()


def answer(db, *args):
    return run_json("recommend", "--db", db, *LONDON, *args)


def by_name(db, *args):
    return {hotel["name"]: hotel for hotel in answer(db, *args)["results"]}


def catalogue(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return "--catalogue", tmp_path / "mine.toml"


def test_a_need_is_has_lacks_or_unknown_and_newer_outweighs_older(town):
    pools = {name: hotel["needs"]["pool"] for name, hotel in by_name(town, "--want", "pool").items()}
    counts = {name: (pool["status"], pool["has"], pool["lacks"], pool["latest"]) for name, pool in pools.items()}
    assert counts["Lido"] == ("has", 6, 1, "2024-07-01")
    assert counts["Dry Dock"] == ("lacks", 0, 4, "2024-06-15")
    assert counts["Drained"] == ("lacks", 6, 3, "2024-06-15")
    assert counts["Silent"] == ("unknown", 0, 0, None)
    assert "pool" in pools["Lido"]["quotes"]["has"]["text"]
    assert pools["Dry Dock"]["quotes"]["lacks"]["text"] == "There is no pool"


def test_silence_is_not_lacking_and_complaints_do_not_beat_praise(town):
    hotels = by_name(town, "--want", "lift")
    names = list(hotels)
    assert (names[:3], names[-1]) == (["Lido", "Slowcoach", "Silent"], "Dry Dock")
    assert [name for name, hotel in hotels.items() if hotel["aspects"]["lift"]["lacking"]] == ["Dry Dock"]
    said = run("recommend", "--db", town, *LONDON, "--want", "lift")
    assert "Lift: has it, but guests complain; 17 guests had it; 17 complained of it; latest Jun 2024" in said
    assert "Lift: unknown: no guest says" in said
    assert "worth confirming with the hotel" in " ".join(said.split())


def test_a_must_keeps_those_that_have_it_and_offers_the_unknown(town):
    found = answer(town, "--must", "pool")
    assert ([hotel["name"] for hotel in found["results"]], found["unknown"]) == (["Lido"], 4)
    assert set(ranked(town, *LONDON, "--must", "pool", "--unknown")) == {"Slowcoach", "Silent", "Itchy", "Cured"}
    assert "4 hotels were left out because Pool is unknown" in run("recommend", "--db", town, *LONDON, "--must", "pool")
    assert answer(town, "--unknown")["total"] == 7


def test_a_hotel_that_fails_for_another_reason_is_not_left_out_as_unknown(town):
    unknown = ranked(town, *LONDON, "--must", "gym", "--must", "pool", "--unknown")
    assert set(unknown) == {"Lido", "Slowcoach", "Silent", "Itchy", "Cured"}
    found = answer(town, "--must", "gym", "--must", "pool")
    assert (found["total"], found["unknown"], found["loosen"][0]["condition"]) == (0, 5, "gym")


@pytest.mark.parametrize(
    ("words", "musts"),
    [
        ("must have a pool", {"pool": True}),
        ("must allow dogs", {"pets": True}),
        ("gluten-free", {"gluten-free": False}),
        ("an elevator is essential, no gym", {"lift": True}),
        ("wheelchair access and a good breakfast", {"step-free": False, "breakfast": False}),
    ],
)
def test_wishes_in_words_name_needs(town, words, musts):
    reading = answer(town, "--wish", words)["reading"]
    assert {wish["id"]: wish["must"] for wish in reading["understood"]} == musts
    assert reading["not_understood"] == []


def test_every_count_on_a_page_equals_the_list_that_it_links_to(client):
    pages = [client.get(path).text for path in ["/?want=pool&want=lift", *(f"/hotels/{id}" for id in range(1, 8))]]
    pattern = r'href="(/hotels/\d+\?(?:need|alert)=[^"#]+)#reviews">\D*(\d+)'
    links = {(html.unescape(path), int(count)) for page in pages for path, count in re.findall(pattern, page)}
    assert len(links) > 10
    for path, count in links:
        assert re.search(rf'id="review-count">\s*{count} review', client.get(path).text), path
        listed = client.get("/api/v1" + path.replace("?", "/reviews?limit=100&")).json["reviews"]
        assert len(listed) == count
        assert all(any(part["opinions"] for part in found["parts"]) for found in listed)


def test_the_page_offers_the_unknown_and_shows_no_score_for_a_need(client):
    page = client.get("/?city=London&must=pool").text
    [offer] = re.findall(r'4 hotels were left out.*?href="([^"]+)">Show them', page, re.S)
    unknown = client.get(html.unescape(offer)).text
    assert "4 hotels in London" in unknown
    assert "Unknown: no guest says" in unknown
    assert "measure-score" not in unknown
    assert 'value="pool" checked' in unknown
    assert "want=gym:important" in client.get("/?city=London&q=must+have+a+gym").text


def test_an_alert_takes_two_guests_and_lapses(town, client):
    hotels = by_name(town)
    assert [name for name, hotel in hotels.items() if hotel["alerts"]] == ["Itchy"]
    [alert] = hotels["Itchy"]["alerts"]
    assert (alert["id"], alert["guests"], alert["among"]) == ("bed-bugs", 2, 7)
    assert [(report["text"], report["date"]) for report in alert["reports"]] == [
        (BITTEN[1], "2024-04-10"),
        (BITTEN[0], "2024-03-10"),
    ]
    assert "Bed bugs: reported by 2 guests from Mar 2024 to Apr 2024" in run("recommend", "--db", town, *LONDON)
    assert BITTEN[0] in client.get(f"/hotels/{hotels['Itchy']['id']}").text
    assert client.get(f"/api/v1/hotels/{hotels['Cured']['id']}/reviews?alert=bed-bugs").json["total"] == 0


def test_the_export_has_every_need_of_every_hotel(town, client):
    rows = {(row["hotel"], row["need"]): row for row in exported("needs", town)}
    assert len(rows) == 7 * 36
    assert ",".join(rows["Lido", "pool"].values()) == "Lido,London,pool,has,6,1,6,0,False,2024-07-01,1,"
    assert (rows["Silent", "pool"]["status"], rows["Silent", "pool"]["has"]) == ("unknown", "0")
    assert client.get("/api/v1/needs").json == run_json("needs", "--db", town)
    assert "gluten-free" in run("needs", "--db", town)


def test_refreshes_and_removals_leave_what_one_ingest_would(any_db, add, town):
    rows = town_rows()
    add(any_db, rows[:-10])
    add(any_db, rows[-10:])
    add(any_db, reviews(20, "Itchy", "Lovely swimming pool", date="2026-01-01"))
    assert by_name(any_db)["Itchy"]["alerts"] == []
    run("remove", "--source", "reviews-3.csv", "--db", any_db)
    assert exported("needs", any_db) == exported("needs", town)
    ours, reference = site(any_db), site(town)
    for path in ("recommendations?city=London&want=pool", "hotels/1", "hotels/6"):
        found, expected = (one.get(f"/api/v1/{path}").json for one in (ours, reference))
        for hotel, same in zip(found.get("results", [found]), expected.get("results", [expected]), strict=True):
            assert (hotel["needs"], hotel["alerts"]) == (same["needs"], same["alerts"])
    assert ours.get("/api/v1/hotels/1/reviews?need=pool&side=lacks&polarity=negative").json["total"] == 1
    assert ours.get("/api/v1/hotels/6/reviews?alert=bed-bugs").json["total"] == 2


def test_links_to_lift_and_roof_work_where_neither_is_an_aspect(town, client):
    assert not {"lift", "roof"} & {aspect["id"] for aspect in run_json("aspects", "--db", town)["aspects"]}
    [best, *_] = answer(town, "--want", "roof:2", "--must", "lift")["results"]
    assert (set(best["aspects"]), best["needs"]["roof"]["id"]) == ({"roof", "lift"}, "terrace")
    assert client.get("/api/v1/hotels/1/reviews?aspect=lift&polarity=positive").json["total"] == 3
    for path in ("/?want=roof", "/hotels/1?aspect=roof", "/hotels/1?aspect=lift&trend=lift"):
        assert client.get(path).status_code == 200


def test_the_need_answers_for_a_discovered_lift(db, add):
    add(db, town_rows())
    lift = {"id": "lift", "label": "Lift", "better": "better for lift", "seeds": ["lift"]}
    with Database(db).writing() as connection:
        connection.execute(fits.update().values(discovered=[lift]))
    run("ingest", "--refit", "--db", db)
    found = answer(db, "--must", "lift", "--party", "solo")
    assert [hotel["name"] for hotel in found["results"]] == ["Lido", "Slowcoach"]
    assert (found["wishes"][0]["aspect"], found["wishes"][0]["need"]) == ("lift", "lift")
    assert "like_you" in found["results"][0]["aspects"]["lift"]
    assert site(db).get("/").text.count('value="lift"') == 1


def test_an_operators_aspect_keeps_its_id_and_its_words(db, add, tmp_path):
    add(db, town_rows(), *catalogue(tmp_path, '[pets]\nlabel = "Animals"\nseeds = ["dog"]'))
    for wish in (("--want", "pets"), ("--wish", "dogs"), ("--wish", "cats")):
        [understood] = answer(db, *wish)["wishes"]
        assert (understood["id"], understood["label"], understood["need"]) == ("pets", "Animals", None)
    assert site(db).get("/").text.count('value="pets"') == 1


def test_an_operators_need_is_found_by_its_words(db, add, tmp_path):
    rows = [
        *reviews(2, "Court", "Great tennis courts. Lovely pool."),
        *reviews(2, "Shabby", disliked="The tennis court was dirty"),
        *reviews(2, "Bare", disliked="There is no tennis court"),
        *reviews(2, "Silent", "Friendly staff"),
    ]
    text = '[needs.tennis]\nwords = ["Tennis court"]\nconfirm = true\n[needs.pool]\nhidden = true'
    add(db, rows, *catalogue(tmp_path, text))
    statuses = {row["hotel"]: row["status"] for row in exported("needs", db) if row["need"] == "tennis"}
    assert statuses == {"Court": "has", "Shabby": "has", "Bare": "lacks", "Silent": "unknown"}
    assert ranked(db, *LONDON, "--wish", "must have a tennis court") == ["Court", "Shabby"]
    assert "no such need" in refusal("recommend", "--db", db, *LONDON, "--must", "pool")
    found = json.loads(run("analyze", "--db", db, stdin="Lovely pool, but there is no tennis court."))["needs"]
    assert [(need["need"], need["has"]) for need in found] == [("tennis", False)]


def test_a_database_of_the_first_release_offers_needs_once_it_is_read_again(db):
    db.write_bytes(lzma.decompress((ROOT / "tests" / "released" / "0.1.0.db.xz").read_bytes()))
    run("remove", "--source", "autumn.csv", "--db", db)
    assert exported("needs", db) == []
    assert "staymatch ingest --refit" in refusal("recommend", "--db", db, *LONDON, "--must", "pool")
    assert [wish["need"] for wish in answer(db, "--wish", "must have a pool")["wishes"]] == [None]
    assert "What it has and lacks" not in site(db).get("/hotels/1").text
    run("ingest", "--refit", "--db", db)
    assert answer(db, "--wish", "must have a pool")["wishes"][0]["need"] == "pool"
    assert answer(db, "--wish", "bikes")["wishes"][0]["id"] == "cycling"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("need=helipad", "no need 'helipad'"),
        ("side=has", "Give the need"),
        ("need=pool&side=maybe", "side"),
        ("alert=ghosts", "alert"),
    ],
)
def test_a_bad_filter_is_named(client, query, cause):
    refused = client.get(f"/api/v1/hotels/1/reviews?{query}")
    assert (refused.status_code, cause in refused.json["message"]) == (422, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[needs.tennis]", "[needs.tennis] needs words"),
        ('[needs.Tennis]\nwords = ["tennis"]', "'Tennis' must be a need with a lower-case id"),
        ('[needs.parking]\nwords = ["garage"]', "has the id of an aspect"),
        ("[needs.pool]\nseeds = []", "[needs.pool] has no setting 'seeds'. Use words,"),
        ("[needs.pool]\nwords = [1]", "[needs.pool] words must be a list of words"),
        ("[needs.pool]\nhas_guests = 0", "has_guests cannot be 0"),
        ("[needs.pool]\nhas_share = 2", "has_share cannot be 2"),
    ],
)
def test_a_mistake_in_a_need_gets_a_plain_message(text, message):
    with pytest.raises(UserError) as refused:
        load_catalogue(text)
    assert message in str(refused.value)


def test_an_aspect_called_needs_still_works_beside_them():
    loaded = load_catalogue('[needs]\nseeds = ["request"]\n[needs.spa]\nwords = ["onsen"]\nhas_guests = 5')
    assert loaded.aspects["needs"].seeds == ("request",)
    assert (loaded.needs["spa"].own_words, loaded.needs["spa"].has_guests) == (("onsen",), 5)
    assert {"sauna", "onsen"} <= set(loaded.needs["spa"].words)
    assert loaded.digest != load_catalogue('[needs]\nseeds = ["request"]').digest
