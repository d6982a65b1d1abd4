import html
import json
import logging
import os
import re
import subprocess
import sys

import pytest
from pydantic import TypeAdapter

from recommender.language.on_demand import MISSING
from recommender.wishes.past_review import NOTHING_FOUND, TOO_LONG, UNKNOWN_LANGUAGE, ReviewWishes, dwelling
from tests.support import STAYMATCH, attempt, refusal, run, run_json

ROUTE = "/api/v1/wishes/from-review"
SLEEPLESS = (
    "Our room was right above a bar. The music was loud until three. We could hear every word from next door. "
    "The staff were friendly. There was no kettle in the room."
)


def wishes(site, text):
    answer = site.post(ROUTE, json={"text": text})
    TypeAdapter(ReviewWishes).validate_json(answer.data, strict=True, extra="forbid")
    return {wish["id"]: wish for wish in answer.json["wishes"]}


def test_a_weight_is_what_was_said_against_what_a_usual_guest_would_say():
    assert dwelling(3, of=10, usual_part=0.06) == 2.5  # 4 / 1.6
    assert dwelling(3, of=10, usual_part=0.3) == 1
    assert dwelling(1, of=10, usual_part=0) == 2
    assert (dwelling(1, of=50, usual_part=0.2), dwelling(30, of=30, usual_part=0.01)) == (0.5, 5)


def test_what_the_writer_dwells_on_weighs_most(site):
    found = wishes(site, SLEEPLESS)
    assert list(found) == ["quiet", "kettle", "staff"]
    assert found["quiet"]["weight"] > 2 >= found["kettle"]["weight"] > found["staff"]["weight"]
    assert found["kettle"]["quotes"] == [{"text": "There was no kettle in the room", "stance": "missed"}]
    assert re.fullmatch(r"You praised it once\. \d+ in 100 guests remark on it\.", found["staff"]["reason"])


@pytest.mark.parametrize(
    ("text", "wished"),
    [
        ("We were given a room above a bar and could not sleep for the noise.", ["quiet"]),
        ("The hotel bar was so noisy at night.", ["quiet"]),
        ("They put us above the hotel bar. Never again! The music was loud until 3am.", ["quiet"]),
        ("I was on the first floor above the bar.", []),
        ("It has a great bar and restaurant.", ["dining"]),
        ("Unser Zimmer lag über einer Bar und es war die ganze Nacht laut.", ["quiet"]),
        ("Le petit déjeuner était délicieux.", ["breakfast"]),
        ("ベッドがとても快適でした。", ["bed"]),
        ("We loved the pool.", ["pool"]),
        ("The lift was broken all week.", ["lift"]),
        ("We arrived on a Tuesday.", []),
        ("?!", []),
    ],
)
def test_what_becomes_a_wish(site, text, wished):
    assert list(wishes(site, text)) == wished


def test_the_page_leads_to_an_ordinary_search_and_keeps_nothing(site, sample_db, caplog):
    stored = sample_db.read_bytes()
    with caplog.at_level(logging.DEBUG):
        page = site.post("/my-review", data={"text": SLEEPLESS + " <b>Zanzibar</b>", "city": "Barcelona"})
    wants = re.findall(r'name="want" value="(.*?)" checked', page.text)
    assert wants == [wish["want"] for wish in wishes(site, SLEEPLESS).values()]
    assert '<option value="Barcelona" selected>' in page.text
    assert page.headers["Cache-Control"] == "no-store"
    assert "<b>" not in page.text
    assert "Zanzibar" not in caplog.text + str(page.headers) + "".join(
        re.findall(r'(?:href|action|value)=".*?"', page.text)
    )
    assert sample_db.read_bytes() == stored
    searched = site.get("/api/v1/recommendations", query_string={"city": "Barcelona", "want": wants}).json
    assert [f"{wish['id']}:{wish['weight']:g}" for wish in searched["wishes"]] == wants
    assert "Zanzibar" not in site.get("/my-review?text=Zanzibar").text


def test_a_quote_masks_contact_details(site):
    [quote] = wishes(site, "The staff at anna@example.com were so helpful.")["staff"]["quotes"]
    assert "example.com" not in quote["text"]


@pytest.mark.parametrize(
    ("text", "status", "message"),
    [
        (" \n", 422, "The review is empty"),
        ("quiet " * 900, 422, TOO_LONG),
        ("x" * 200_000, 413, TOO_LONG),
        ("No! " * 1000, 422, "up to 200 sentences"),
        ("We arrived on a Tuesday.", 200, NOTHING_FOUND),
        ("Chumba kilikuwa kizuri sana na wafanyakazi walikuwa wakarimu kwa wageni wote.", 200, UNKNOWN_LANGUAGE),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_page_says_why_it_has_no_wishes(site, text, status, message):
    page = site.post("/my-review", data={"text": text})
    assert page.status_code == status
    assert message in html.unescape(page.text)
    assert status == 413 or f"{text}</textarea>" in page.text


@pytest.mark.parametrize(
    ("body", "status"),
    [("{}", 422), ('{"text": 5}', 422), ("[]", 422), ("{", 400), (r'{"text": "Great \ud83d bed\u0000"}', 200)],
)
def test_an_odd_body_is_no_server_error(site, body, status):
    assert site.post(ROUTE, data=body, content_type="application/json").status_code == status


def test_the_command_ranks_on_a_review_and_a_control_wins(site, sample_db, tmp_path):
    options = "recommend", "--db", sample_db, "--city", "London", "--review"
    (file := tmp_path / "review.txt").write_text(SLEEPLESS)
    answer = run_json(*options, file, "--want", "staff:9")
    assert answer["review"] == site.post(ROUTE, json={"text": SLEEPLESS}).json
    weights = {wish["id"]: wish["weight"] for wish in answer["review"]["wishes"]}
    assert {wish["id"]: wish["weight"] for wish in answer["wishes"]} == weights | {"staff": 9}
    assert '- "There was no kettle in the room"' in run(*options, "-", stdin=SLEEPLESS)
    assert TOO_LONG in attempt(*options, "-", stdin="x" * 200_000).stderr
    file.write_bytes(b"caf\xe9")
    assert "UTF-8" in refusal(*options, file)


def test_without_the_model_the_search_is_answered_and_says_why(sample_db, tmp_path):
    command = [*STAYMATCH, "recommend", "--db", sample_db, "--city", "London", "--review", "-", "--json"]
    environment = os.environ | {"STAYMATCH_MULTILINGUAL_MODEL": str(tmp_path)}
    done = subprocess.run(command, input=SLEEPLESS, env=environment, capture_output=True, text=True, check=True)
    answer = json.loads(done.stdout)
    assert (answer["review"]["problem"], answer["wishes"], len(answer["results"])) == (MISSING, [], 10)
    assert "kettle" not in done.stderr


def test_reading_a_review_loads_no_heavy_library(sample_db):
    code = f"""
import sys
from staymatch.cli import main
main(["recommend", "--city", "London", "--review", "-", "--db", {str(sample_db)!r}], standalone_mode=False)
print({{"torch", "spacy", "sklearn", "pandas"}} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", code], input="Das Bett war bequem.", capture_output=True, text=True)
    assert "Bed, weight" in done.stdout
    assert done.stdout.endswith("set()\n")
