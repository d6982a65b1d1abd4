import json

import pytest

from ingest.columnar import rows_of
from tests.reading import findings, known_failure, opinions, quotes
from tests.support import exported, review, run

SWAHILI = "Chumba kilikuwa safi sana na wafanyakazi walikuwa wakarimu kwa wageni wote"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", "Das Personal war sehr freundlich, aber das Bett war viel zu hart.", "+staff -bed"),
        ("fr", "Le parking est trop cher et le petit déjeuner est excellent.", "-parking +breakfast"),
        ("es", "El wifi no funciona y la ubicación es perfecta.", "-wifi +location"),
        ("it", "Posizione ottima, ma la camera era molto rumorosa", "+location -quiet"),
        known_failure("id", "Kamarnya bersih sekali, tapi sarapannya tidak enak.", "+cleanliness -breakfast"),
        known_failure("ru", "Персонал грубый, зато завтрак очень вкусный.", "-staff +breakfast"),
        ("zh", "房间很小，但是早餐非常好吃。", "-space +breakfast"),
        ("ja", "スタッフはとても親切でした。ただ、部屋がうるさくて眠れませんでした。", "+staff -quiet"),
    ],
)
def test_other_languages_are_read_and_named(starter, language, text, expected):
    assert opinions(starter, text=text) == set(expected.split())
    assert list(findings(starter, text=text).readings.language) == [language]


def test_a_quote_without_spaces_is_one_whole_clause(starter):
    found = quotes(starter, text="前台的服务态度非常好，但是房间的隔音太差了。早餐很丰富！")
    assert found == {"staff": "前台的服务态度非常好", "quiet": "但是房间的隔音太差了", "breakfast": "早餐很丰富"}


@pytest.mark.parametrize(
    ("text", "expected"), [("Sauber", "+cleanliness"), ("Colazione", "+breakfast"), ("位置", "+location")]
)
def test_one_word_of_an_unclear_language_is_read_carefully(starter, text, expected):
    assert opinions(starter, liked=text) == {expected}


def test_misspelt_english_is_still_read(starter):
    assert opinions(starter, liked="Staff verry frendly") == {"+staff"}


def test_foreign_names_leave_a_text_english(starter):
    text = "Great location near Schönbrunner Straße and the Längenfeldgasse station"
    assert opinions(starter, liked=text) == {"+location"}
    assert list(findings(starter, liked=text).readings.language) == ["en"]


def test_each_box_is_read_in_its_own_language(starter):
    boxes = {"liked": "Lovely staff", "disliked": "Das Bett war leider viel zu weich und durchgelegen"}
    assert opinions(starter, **boxes) == {"+staff", "-bed"}
    assert list(findings(starter, **boxes).readings.language) == ["de"]


def test_a_language_that_the_model_does_not_know_is_skipped(starter):
    found = findings(starter, text=SWAHILI)
    [reading] = rows_of(found.readings)
    assert (rows_of(found.opinions), reading.tone, reading.language, reading.is_foreign) == ([], None, "sw", True)
    assert "does not know" in json.loads(run("analyze", stdin=SWAHILI))["error"]


def test_languages_are_stored_and_the_unknown_are_counted(any_db, add):
    rows = [review(text=text) for text in ("The bed was lovely.", "Das Frühstück war wirklich ausgezeichnet.", SWAHILI)]
    assert add(any_db, rows)["other_language"] == 1
    assert [row["language"] for row in exported("reviews", any_db)] == ["en", "de", "sw"]
    assert [row["aspect"] for row in exported("opinions", any_db)] == ["bed", "breakfast"]
