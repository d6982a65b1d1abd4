import json
import sqlite3
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from ingest.store.fits import READER_SETTING
from recommender.storage.database import Database
from recommender.storage.settings import write_setting
from recommender.storage.tables import fits, opinions, terms
from recommender.storage.tables import reviews as stored_reviews
from recommender.storage.tables import settings as stored_settings
from tests.support import exported, ranked, refusal, review, reviews, run, run_json, write_csv

FIRST = reviews(10, "Alder House", "Great bed") + reviews(10, "Birch Lodge", "Lovely staff", "Noisy street")
COUNTS = ("rows", "added", "duplicates", "rejected")


def counts(summary):
    return tuple(summary[name] for name in COUNTS)


def test_every_row_is_accounted_for_and_the_same_file_adds_nothing(any_db, add):
    rows = [*FIRST, FIRST[0], review("", "No hotel")]
    first = add(any_db, rows)
    scores = exported("scores", any_db)
    assert (counts(first), first["hotels"], first["rejections"][0]["line"]) == ((22, 20, 1, 1), 2, 23)
    assert counts(add(any_db, rows)) == (22, 0, 21, 1)
    assert exported("scores", any_db) == scores
    assert len(run_json("status", "--db", any_db)["sources"]) == 1


def test_a_refresh_reads_only_what_is_new_and_equals_a_refit(any_db, add):
    add(any_db, FIRST)
    ids = {row["hotel"]: row["hotel_id"] for row in exported("scores", any_db)}
    summary = add(any_db, reviews(8, "Alder House", disliked="Awful bed", score=4) + reviews(1, "Cedar Inn", "Nice"))
    assert summary["refit"] is None
    change = summary["changes"][0]
    assert change["hotel"] == "Alder House"
    assert change["aspect"] == "bed"
    assert change["after"] < change["before"]
    incremental = exported("scores", any_db)
    assert run_json("ingest", "--refit", "--db", any_db)["refit"] == "you asked"
    assert exported("scores", any_db) == incremental
    assert ids.items() <= {row["hotel"]: row["hotel_id"] for row in incremental}.items()


def test_it_refits_when_the_corpus_has_doubled(db, add):
    add(db, FIRST)
    assert "outgrew" in add(db, reviews(20, "Cedar Inn", "Nice"))["refit"]


def as_another_reader_left_it(db):
    """With other opinions, and with models in a form that this reader cannot load."""
    with Database(db).writing() as connection:
        write_setting(connection, READER_SETTING, "another")
        connection.execute(fits.update().values(models=b"weights of another kind"))
        connection.execute(opinions.update().values(confidence=1))


def test_what_another_reader_read_is_read_again_at_the_next_ingest(any_db, add):
    add(any_db, FIRST)
    ours = exported("opinions", any_db)
    as_another_reader_left_it(any_db)
    assert exported("opinions", any_db) != ours
    assert add(any_db, FIRST)["refit"] == "another version of the reader had read the stored reviews"
    assert exported("opinions", any_db) == ours
    assert add(any_db, FIRST)["refit"] is None


def test_a_database_that_names_no_reader_is_read_again(db, add):
    add(db, FIRST)
    with Database(db).writing() as connection:
        connection.execute(stored_settings.delete().where(stored_settings.c.name == READER_SETTING))
    assert "another version" in add(db, FIRST)["refit"]


def test_what_another_reader_read_is_served_and_can_be_corrected_meanwhile(any_db, add):
    add(any_db, FIRST)
    as_another_reader_left_it(any_db)
    assert run_json("remove", "--hotel", "Birch Lodge", "--db", any_db)["removed"] == 10
    run("locate", "Alder House", "--at", "51.5,-0.1", "--db", any_db)
    assert ranked(any_db, "--near", "51.5,-0.1") == ["Alder House"]
    with Database(any_db).reading() as connection:
        assert connection.execute(select(terms.c.term, terms.c.mentions).where(terms.c.mentions > 0)).all() == [
            ("bed", 10)
        ]
    [opinion] = json.loads(run("analyze", "--db", any_db, stdin="Awful bed"))["opinions"]
    assert (opinion["aspect"], opinion["polarity"]) == ("bed", "negative")
    assert "another version" in add(any_db, FIRST[:1])["refit"]


def test_fingerprints_are_those_of_the_first_release(db, add):
    add(db, [review(liked="Great  bed", disliked="Noisy", tags="Couple, Leisure trip", username="Guest A")])
    with Database(db).reading() as connection:
        marks = connection.execute(select(*stored_reviews.c["fingerprint", "guest_mark", "tags_mark"])).one()
    assert marks == (5639169654968928189, 5893, 1831204670)


def test_a_copy_with_fewer_columns_in_another_format_is_not_counted_twice(any_db, add, tmp_path):
    add(any_db, [review(liked="Great  location", nationality="Peru", tags="Couple")])
    copy = [{"hotelName": "ALDER HOUSE", "date": "15 June 2024", "rating": "8,0", "pros": " Great location "}]
    (tmp_path / "copy.json").write_text(json.dumps(copy))
    assert counts(run_json("ingest", tmp_path / "copy.json", "--db", any_db)) == (1, 0, 1, 0)


@pytest.mark.parametrize("field", ["nationality", "tags", "username"])
def test_two_guests_who_wrote_the_same_both_count(db, add, field):
    rows = [review(liked="Great location", **{field: value}) for value in ("Zzyzx", "Qwerty")]
    assert (add(db, rows)["added"], add(db, rows[::-1])["added"]) == (2, 0)
    assert field != "username" or b"zzyzx" not in db.read_bytes().lower()


def test_a_guests_name_saved_another_way_is_the_same_guest(db, add):
    first, again = (
        [review(liked="Great location", username=name)] for name in ("Guest É & B", "Guest\xa0E\u0301 &amp; B")
    )
    assert (add(db, first)["added"], add(db, again)["added"]) == (1, 0)


def test_hotel_and_city_fill_in_only_what_a_file_leaves_open(db, tmp_path):
    own = write_csv(tmp_path / "own.csv", [{"name": "Guest A", "text": "Nice bed"}])
    places = {"Alder Inn": "1 Damrak, Amsterdam, Netherlands", "Birch Inn": "12 Quarry Rd"}
    many = write_csv(tmp_path / "many.csv", [{"name": n, "address": a, "text": "Nice bed"} for n, a in places.items()])
    run("ingest", own, many, "--hotel", "Fern Inn", "--city", "Nairobi", "--db", db)
    found = {row["hotel"]: row["city"] for row in exported("reviews", db)}
    assert found == {"Fern Inn": "Nairobi", "Alder Inn": "Amsterdam", "Birch Inn": "Nairobi"}


def test_an_undated_stock_phrase_twice_is_two_guests(db, add):
    rows = [{"hotel": "Fern Inn", "text": "Great location"}] * 2
    assert (add(db, rows)["added"], add(db, [*rows, {"hotel": "Fern Inn", "text": "Nice"}])["added"]) == (2, 1)


def test_one_sparse_copy_does_not_stand_in_for_two_guests(db, add):
    add(db, [review(liked="Great location")])
    assert counts(add(db, reviews(2, "Alder House", "Great location"))) == (2, 1, 1, 0)


def test_an_export_can_be_ingested_again_and_starts_no_formula(any_db, add, tmp_path):
    add(any_db, [review("=Hotel()", "+great bed", "@SUM(1) dirty", tags="Couple, Leisure trip")])
    [row] = exported("reviews", any_db)
    assert (row["hotel"], row["liked"], row["disliked"]) == ("'=Hotel()", "'+great bed", "'@SUM(1) dirty")
    assert all(found["hotel"][0] == "'" for what in ("scores", "opinions") for found in exported(what, any_db))
    assert counts(add(any_db, [row])) == (1, 0, 1, 0)


def test_removing_a_source_keeps_what_another_held(any_db, add):
    add(any_db, FIRST)
    before = exported("scores", any_db)
    add(
        any_db,
        FIRST[:5] + reviews(9, "Alder House", disliked="Awful bed") + reviews(1, "Wrong Inn", "Nice", city="Rome"),
    )
    assert run_json("remove", "--source", "reviews-2.csv", "--db", any_db)["removed"] == 10
    assert exported("scores", any_db) == before
    status = run_json("status", "--db", any_db)
    assert ([s["name"] for s in status["sources"]], len(status["runs"]), len(status["cities"])) == (
        ["reviews-1.csv"],
        3,
        1,
    )


def test_a_removed_hotels_id_is_never_given_to_another(any_db, add):
    add(any_db, FIRST)
    run("remove", "--hotel", "birch lodge", "--db", any_db)
    assert ranked(any_db, "--city", "London") == ["Alder House"]
    add(any_db, reviews(1, "Cedar Inn", "Nice") + FIRST)
    ids = {row["hotel"]: row["hotel_id"] for row in exported("scores", any_db)}
    assert ids == {"Alder House": "1", "Birch Lodge": "2", "Cedar Inn": "3"}


def test_an_unclear_removal_removes_nothing(db, add):
    add(db, [review("2", "Nice"), review("Fern Inn", "Nice")])
    assert "fits 2 hotels" in refusal("remove", "--hotel", "2", "--db", db)
    assert "no source" in refusal("remove", "--source", "other.csv", "--db", db)
    run("remove", "--hotel", "id:1", "--db", db)
    assert ranked(db, "--city", "London") == ["Fern Inn"]


def test_removing_everything_leaves_an_empty_database_that_fills_again(db, add):
    add(db, FIRST)
    run("remove", "--source", "1", "--db", db)
    assert "no reviews yet" in refusal("status", "--db", db)
    assert add(db, FIRST)["added"] == 20


def test_an_operator_can_rename_add_merge_hide_and_move(db, add, tmp_path):
    add(db, [review(liked="Our dog was welcome. Great kettle. Lovely pool. Spacious. Great wifi.")])
    changes = tmp_path / "mine.toml"
    changes.write_text(
        '[wellness]\nlabel = "Leisure"\n[pets]\nseeds = ["dogs"]\n[space]\nmerge_into = "room"\n'
        '[wifi]\nhidden = true\n[breakfast]\nseeds = ["kettle"]\n'
    )
    assert "catalogue" in run_json("ingest", "--catalogue", changes, "--db", db)["refit"]
    assert {row["aspect"] for row in exported("opinions", db)} == {"pets", "breakfast", "wellness", "room"}
    labels = {aspect["id"]: aspect["label"] for aspect in run_json("aspects", "--db", db)["aspects"]}
    assert labels["wellness"] == "Leisure"
    assert "wifi" not in labels
    assert "space" not in labels
    assert run_json("recommend", "--city", "London", "--want", "space", "--db", db)["wishes"][0]["id"] == "room"
    assert run_json("ingest", "--catalogue", changes, "--db", db)["refit"] is None
    run("ingest", "--refit", "--db", db)
    assert "pets" in {row["aspect"] for row in exported("opinions", db)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pets", "not valid TOML"),
        ("[pets]\nlabel='Pets'", "needs seeds"),
        ("[bed]\nseed=[]", "no setting 'seed'"),
        ("[bed]\nmerge_into='sleep'", "not an aspect"),
        ("[bed]\nseeds='cot'", "cannot be"),
        ("[bed]\nlabel=''", "cannot be"),
    ],
)
def test_a_mistake_in_the_catalogue_is_named(sample_copy, tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    assert cause in refusal("ingest", "--catalogue", tmp_path / "mine.toml", "--db", sample_copy)
    assert len(run_json("status", "--db", sample_copy)["runs"]) == 1


def test_a_discovered_aspect_survives_a_refit(sample_db, sample_copy):
    run("ingest", "--refit", "--db", sample_copy)
    before, after = ({a["id"] for a in run_json("aspects", "--db", db)["aspects"]} for db in (sample_db, sample_copy))
    assert "bike" in before <= after


def test_every_stored_quote_is_a_span_of_its_review(sample_db):
    query = """SELECT count(*), sum(instr(coalesce(liked, '') || ' ' || coalesce(disliked, ''), quotes.text) > 0)
               FROM quotes JOIN reviews ON reviews.id = review_id"""
    total, verbatim = sqlite3.connect(sample_db).execute(query).fetchone()
    assert total == verbatim > 1000


_ROW = st.builds(
    review,
    hotel=st.sampled_from(["Alder House", "Birch Lodge"]),
    liked=st.sampled_from(["Great location", "Café 😀 was lovely"]),
    date=st.sampled_from(["2024-01-20", "2024-02-20"]),
    nationality=st.sampled_from(["", "Peru", "Chad"]),
)


@settings(max_examples=6)
@given(st.lists(_ROW, min_size=2, max_size=14), st.data())
def test_splitting_the_input_across_runs_stores_the_same(rows, data):
    cut = data.draw(st.integers(1, len(rows) - 1))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for db, part in [("whole", rows), ("split", rows[:cut]), ("split", rows[cut:])]:
            run("ingest", write_csv(folder / "part.csv", part), "--db", folder / db)
        for what in ("reviews", "opinions", "scores"):
            assert exported(what, folder / "split") == exported(what, folder / "whole")
