import pytest

from recommender.domain.apostrophes import with_apostrophes
from recommender.storage.database import Database
from tests.support import review, reviews, run, write_csv
from webui.app import create_app

ENGLISH = "The bed was so comfortable that I didn t want to get up"
GERMAN = "Das Bett war wirklich sehr bequem und gemütlich"
FRENCH = "Le petit déjeuner était vraiment délicieux et très copieux"


@pytest.fixture(scope="module")
def polyglot_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("languages") / "languages.db"
    rows = [*reviews(2, "Fern Inn", ENGLISH), *(review("Fern Inn", text) for text in (GERMAN, FRENCH, "10/10"))]
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db


@pytest.fixture
def polyglot(polyglot_db):
    return create_app(Database(polyglot_db), None).test_client()


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,en;q=0.5", "de"), ("en,de;q=0.9", "en"), ("ja,de;q=0.2", "de"), ("ja", "en"), ("de;q=0", "en"),
     ("", "en"), (";;,*,q=x", "en")],
)  # fmt: skip
def test_quotes_prefer_the_visitors_language_then_english_then_any(polyglot, accepted, language):
    headers = {"Accept-Language": accepted}
    [found] = polyglot.get("/api/v1/recommendations?city=London&want=bed&want=breakfast", headers=headers).json[
        "results"
    ]
    for hotel in (found, polyglot.get("/api/v1/hotels/1", headers=headers).json):
        praise = [hotel["aspects"][aspect]["quotes"]["praise"] for aspect in ("bed", "breakfast")]
        assert [quote["language"] for quote in praise] == [language, "fr"]


@pytest.mark.parametrize("path", ["/?want=bed", "/hotels/1", "/api/v1/hotels/1", "/api/v1/recommendations?city=London"])
def test_an_answer_with_quotes_varies_by_language(polyglot, path):
    assert {"Accept-Language", "Accept-Encoding"} <= set(polyglot.get(path).vary)


def test_the_page_marks_each_text_with_its_language(polyglot):
    listed = polyglot.get("/api/v1/hotels/1/reviews").json["reviews"]
    languages = {found["parts"][0]["text"]: found["language"] for found in listed}
    assert languages == {ENGLISH: "en", GERMAN: "de", FRENCH: "fr", "10/10": None}
    page = polyglot.get("/hotels/1").text
    assert '<blockquote lang="fr" dir="auto">Le petit' in page
    assert '<span class="words" lang="" dir="auto">10/10' in page
    assert "didn&#39;t want" in page
    assert "didn t" not in page


@pytest.mark.parametrize(
    ("text", "language", "shown"),
    [
        (
            "It s small and I ve seen worse but we WOULDN T go",
            "en",
            "It's small and I've seen worse but we WOULDN'T go",
        ),
        ("I m sure they re open at 9 o clock", "en", "I'm sure they're open at 9 o'clock"),
        ("We re booked, saw caf s and won t shirts", "en", "We re booked, saw caf s and won t shirts"),
        ("Toen we re serveerden was it s avonds", "nl", "Toen we re serveerden was it s avonds"),
        ("it s odd it didn t work", None, "it s odd it didn't work"),
    ],
)
def test_apostrophes_come_back_in_english(text, language, shown):
    assert with_apostrophes(text, language) == shown
