"""One review from two exports is one review, and two guests are two."""

import pytest

from ingest.sources.duplicates import Copy
from ingest.sources.twins import are_twins, fullest, search_keys, share_an_id
from tests.support import exported, run, run_json, write_csv

LONG = "The porridge was excellent and the harbour view was lovely, but the gulls woke us at five."
BLANK = Copy._make([None] * len(Copy._fields))._replace(is_date_rough=False)
ORIGINAL = BLANK._replace(date="2024-06-21", score=9, text=LONG)
SHORT = ORIGINAL._replace(text="Didn't like it", name_mark=1)


@pytest.mark.parametrize(
    ("whole", "change"),
    [
        (ORIGINAL, {"date": "2024-06-22"}),
        (ORIGINAL, {"date": "2024-06-01", "is_date_rough": True}),
        (ORIGINAL, {"date": None}),
        (ORIGINAL, {"score": None}),
        (ORIGINAL, {"text": "The porridge was excellent and the har… More"}),
        (ORIGINAL, {"text": LONG[:60]}),
        (ORIGINAL._replace(name_mark=1), {"name_mark": 2}),
        (SHORT, {"text": "Didn’t like it.", "date": "2024-06-20"}),
        (SHORT, {"text": "didn t like it", "name_mark": None}),
        (SHORT._replace(text=None), {"date": "2024-06-22"}),
    ],
)
def test_a_poorer_copy_is_a_twin_and_takes_nothing_away(whole, change):
    poorer = whole._replace(**change)
    assert are_twins(whole, poorer)
    assert set(search_keys(whole)) & set(search_keys(poorer))
    assert fullest([whole, poorer]) == whole


def test_the_fullest_form_takes_the_best_of_each():
    cut = ORIGINAL._replace(text="The porridge was excellent and...", title="Gulls")
    rough = ORIGINAL._replace(date="2024-06-01", is_date_rough=True, score=None)
    assert fullest([rough, cut]) == fullest([cut, rough]) == ORIGINAL._replace(title="Gulls")


@pytest.mark.parametrize(
    ("one", "change"),
    [
        (ORIGINAL, {"date": "2024-06-24"}),
        (ORIGINAL, {"score": 4}),
        (ORIGINAL, {"text": "The porridge was excellent"}),
        (SHORT, {"name_mark": 2}),
        (SHORT, {"name_mark": None, "date": "2024-06-22"}),
        (SHORT._replace(nationality="Peru"), {"name_mark": None, "nationality": "Chad"}),
        (SHORT._replace(text=None), {"date": None}),
    ],
)
def test_another_guest_is_no_twin(one, change):
    assert not are_twins(one, one._replace(**change))


def test_a_short_id_alone_makes_no_edit():
    other = BLANK._replace(date="2025-01-05", text="Quite another stay")
    assert not share_an_id(ORIGINAL._replace(own_mark=-5), other._replace(own_mark=-5))
    assert share_an_id(ORIGINAL._replace(own_mark=5), other._replace(own_mark=5))


def row(text=LONG, **fields):
    return {"hotel": "Fern Inn", "city": "Leeds", "date": "2024-06-21", "score": 9, "text": text} | fields


def stored(db, *fields):
    return [tuple(review[field] for field in fields) for review in exported("reviews", db)]


def aspects(db):
    return {opinion["aspect"] for opinion in exported("opinions", db)}


def test_a_fuller_copy_is_read_again_and_its_removal_leaves_no_trace(any_db, add):
    add(any_db, [row("The breakfast was excellent and the view was lovely, but the... More")])
    before = [exported(what, any_db) for what in ("reviews", "opinions", "scores")]
    whole = "The breakfast was excellent and the view was lovely, but the wifi was useless."
    summary = add(any_db, [row(whole, date="2024-06-22", title="Quibbling dreams")])
    assert (summary["added"], summary["duplicates"], summary["updated"], summary["reviews"]) == (0, 1, 1, 1)
    assert stored(any_db, "title", "text") == [("Quibbling dreams", whole)]
    assert "wifi" in aspects(any_db)
    assert run_json("reviews", "quibbling", "--city", "Leeds", "--db", any_db)["total"] == 1

    assert run_json("remove", "--source", "2", "--db", any_db)["removed"] == 0
    assert [exported(what, any_db) for what in ("reviews", "opinions", "scores")] == before
    assert run_json("reviews", "quibbling", "--city", "Leeds", "--db", any_db)["total"] == 0
    assert isinstance(any_db, str) or b"quibbling" not in any_db.read_bytes().lower()


def test_guests_who_gave_only_a_score_all_count_and_only_once(db, add):
    rows = [row("", score=10)] * 5 + [row("", score=4), row()]
    assert add(db, rows)["added"] == 7
    assert add(db, [*rows, row("", score=10)])["added"] == 1


def test_an_edit_replaces_the_old_text_and_the_old_export_does_not_bring_it_back(db, add):
    old = [row("The wifi was useless.", review_id="rv-00017", score=2), row(review_id="rv-00018")]
    add(db, old)
    summary = add(db, [row("The breakfast was excellent.", review_id="rv-00017", score=8, date="2024-08-20"), old[1]])
    assert (summary["added"], summary["updated"]) == (0, 1)
    assert "wifi" not in aspects(db)
    assert add(db, old[::-1])["added"] == 0
    assert sorted(stored(db, "text", "score")) == [("The breakfast was excellent.", "8.0"), (LONG, "9.0")]


def test_other_options_replace_what_a_file_gave_and_the_same_ones_skip_it(any_db, tmp_path):
    file = write_csv(tmp_path / "stays.csv", [row("Rude staff.", score=2), row("Awful bed.", score=4)])
    run("ingest", file, "--scale", 5, "--db", any_db)
    summary = run_json("ingest", file, "--scale", 10, "--db", any_db)
    assert (summary["added"], summary["updated"], summary["skipped"]) == (0, 2, [])
    assert stored(any_db, "score") == [("2.0",), ("4.0",)]
    assert run_json("ingest", file, "--scale", 10, "--db", any_db)["skipped"] == ["stays.csv"]
