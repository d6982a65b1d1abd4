"""A refresh writes what changed, and an interrupted run keeps what it had read."""

import random

import pytest
from sqlalchemy import select

from ingest import unread
from ingest.progress import Progress
from ingest.publishing import Publication, save_hotels
from ingest.scoring.served import SMALL_CITY_HOTELS
from ingest.store.runs import start_run
from recommender.storage.database import Database
from recommender.storage.tables import aspects, hotel_needs, quotes, scores, terms, traveller_scores
from tests.support import attempt, exported, review, reviews, run, run_json, write_csv

LIKED = "Great bed", "Lovely staff", "Excellent breakfast", "Very clean", "Nice pool", ""
DISLIKED = "Awful bed", "Rude staff", "Noisy street", "Slow wifi", "", ""


def stays(chance, count, hotels):
    return [
        review(
            f"Inn {chance.randrange(hotels)}",
            chance.choice(LIKED),
            chance.choice(DISLIKED),
            date=f"2024-{chance.randint(1, 12):02}-{chance.randint(13, 28)}",
            score=chance.randint(5, 10),
            tags=chance.choice(["Couple", "Solo traveler, Business trip"]),
        )
        for _ in range(count)
    ]


def rows(db, table):
    with Database(db).reading() as connection:
        found = connection.execute(select(table)).all()
    return {tuple(row._mapping[key] for key in table.primary_key): row for row in found}


def test_many_refreshes_stay_near_a_full_rescore(db, add):
    chance, hotels = random.Random(0), SMALL_CITY_HOTELS + 10
    add(db, stays(chance, 900, hotels))
    for _ in range(6):
        assert add(db, stays(chance, 8, hotels))["refit"] is None
    served, shifts, listed, counted = (rows(db, table) for table in (scores, traveller_scores, aspects, terms))

    with start_run(Database(db), Progress()) as rescoring:
        Publication(rescoring, save_hotels(rescoring, range(1, hotels + 1))).finish()
    exact, exact_shifts = rows(db, scores), rows(db, traveller_scores)
    assert served.keys() == exact.keys()
    assert served != exact  # some were spared
    for key, row in exact.items():
        near = {name: pytest.approx(getattr(row, name), abs=0.0201) for name in ("score", "margin", "standing")}
        assert served[key]._asdict() == row._asdict() | near
    for hotel_id, traveller, aspect in shifts.keys() & exact_shifts.keys():
        ours = served[hotel_id, aspect].score + shifts[hotel_id, traveller, aspect].shift
        assert ours == pytest.approx(
            exact[hotel_id, aspect].score + exact_shifts[hotel_id, traveller, aspect].shift, abs=0.05
        )
    run("ingest", "--refit", "--db", db)
    assert rows(db, aspects) == listed
    assert rows(db, terms)[("bed",)].mentions == counted[("bed",)].mentions > 200


def test_hotels_summed_up_during_the_reading_get_what_they_would_after_it(db, add, monkeypatch):
    monkeypatch.setattr("ingest.publishing.SUMMED_EARLY_FROM", 1)
    add(db, stays(random.Random(2), 600, hotels=9))
    tables = scores, traveller_scores, hotel_needs, quotes
    early = [rows(db, table) for table in tables]

    with start_run(Database(db), Progress()) as rescoring:
        Publication(rescoring, save_hotels(rescoring, range(1, 10))).finish()
    assert all(early)
    assert [rows(db, table) for table in tables] == early


def test_an_interrupted_run_publishes_nothing_and_reads_nothing_twice(db, tmp_path, monkeypatch):
    file = write_csv(tmp_path / "stays.csv", stays(random.Random(1), 350, hotels=5))
    read, batches = unread.read, []

    def read_until_stopped(texts, models):
        batches.append(len(texts))
        if len(batches) == 3:
            raise KeyboardInterrupt
        return read(texts, models)

    monkeypatch.setattr(unread, "read", read_until_stopped)
    assert attempt("ingest", file, "--db", db).exit_code == 130
    assert attempt("export", "scores", "--db", db).exit_code != 0
    stored = run_json("ingest", file, "--db", db)["reviews"]
    assert sum(batches[3:]) == stored - sum(batches[:2])

    run("ingest", file, "--db", tmp_path / "straight.db")
    for what in ("opinions", "scores"):
        assert exported(what, db) == exported(what, tmp_path / "straight.db")


def test_terms_go_with_the_only_file_that_held_them(sample_copy, add):
    add(sample_copy, reviews(3, "Fern Inn", "Great bed"))
    assert ("bike",) in rows(sample_copy, aspects)
    learnt = {term for (term,), row in rows(sample_copy, terms).items() if row.aspect == "bike"}
    run("remove", "--source", "sample.csv", "--db", sample_copy)
    assert ("bike",) not in rows(sample_copy, aspects)
    assert learnt
    assert all(row.aspect != "bike" for row in rows(sample_copy, terms).values())
    assert [row["aspect"] for row in exported("opinions", sample_copy)] == ["bed"] * 3
