from statistics import mean

from ingest.sources.sample.generator import invent_hotels, write_sample
from tests.support import exported, run_json


def test_the_sample_is_seeded_and_large_enough(sample_file, sample_db, tmp_path):
    write_sample(tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_bytes() == sample_file.read_bytes()
    status = run_json("status", "--db", sample_db)
    assert (status["hotels"], len(status["cities"])) == (66, 3)
    assert status["reviews"] > 3000
    assert status["priced"] == sum(hotel.listing.price is not None for hotel in invent_hotels()) > 50


def test_the_pipeline_recovers_what_was_planted(sample_db):
    standing = {(row["hotel"], row["aspect"]): float(row["standing"]) for row in exported("scores", sample_db)}
    hotels = [hotel for hotel in invent_hotels() if hotel.reviews > 20]
    strong = [standing[hotel.name, aspect] for hotel in hotels for aspect in hotel.strengths]
    weak = [standing[hotel.name, aspect] for hotel in hotels for aspect in hotel.weaknesses]
    assert mean(value > 0.5 for value in strong) > 0.9
    assert mean(value < 0.5 for value in weak) > 0.9


def test_the_same_input_gives_the_same_scores(sample_file, sample_db, db):
    run_json("ingest", sample_file, "--db", db)
    assert exported("scores", db) == exported("scores", sample_db)
