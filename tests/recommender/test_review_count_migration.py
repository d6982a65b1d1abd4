from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine, select, text

from recommender.storage import tables
from recommender.storage.database import Database

FIRST_RELEASE = (
    "INSERT INTO cities (id, name, label, reach_km, hotels) VALUES (1, 'Bath', 'Bath', 0, 1)",
    "INSERT INTO hotels (id, city_id, name, approximate, corrected, reviews) VALUES (1, 1, 'Inn', false, false, 9)",
    "INSERT INTO scores VALUES (1, 'overall', 8, 1, NULL, 0, 9, 0, 0, false, false)",
    "INSERT INTO scores VALUES (1, 'bed', 8, 1, NULL, 3, 2, 1, 0, false, false)",
    "INSERT INTO traveller_scores VALUES (1, 'solo', 'overall', 0, 0, 4, 0), (1, 'solo', 'bed', 0, 0, 1, 0)",
    "INSERT INTO traveller_scores VALUES (1, 'couple', 'overall', 0, 0, 5, 0)",
)


def upgraded(any_db, statements):
    database = Database(any_db)
    engine = create_engine(database.url if database.path else database.url.set(drivername="postgresql+psycopg"))
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "recommender.migrations:.")
        command.upgrade(config, "0001")
        for statement in statements:
            connection.execute(text(statement))
    engine.dispose()

    database.upgrade()
    return database


def test_the_first_schemas_review_counts_move_out_of_neutral(any_db):
    with upgraded(any_db, FIRST_RELEASE).reading() as connection:
        everyone = connection.execute(select(*tables.scores.c["aspect", "reviews", "neutral"]))
        assert set(everyone) == {("overall", 9, 0), ("bed", 9, 2)}
        theirs = connection.execute(select(*tables.traveller_scores.c["traveller", "aspect", "reviews", "neutral"]))
        assert set(theirs) == {("solo", "overall", 4, 0), ("solo", "bed", 4, 1), ("couple", "overall", 5, 0)}


def test_the_first_schemas_silence_is_no_longer_lacking(any_db):
    unproven = (
        "INSERT INTO scores VALUES (1, 'lift', 4, 1, NULL, 0, 0, 0, 0, true, false)",
        "INSERT INTO scores VALUES (1, 'parking', 4, 1, NULL, 1, 0, 2, 0, true, false)",
        "INSERT INTO tallies (hotel_id, aspect, month, party, purpose, praise, neutral, complaints, absent,"
        " praise_confidence, complaint_confidence) VALUES (1, 'parking', 0, '', '', 1, 0, 2, 2, 90, 180)",
    )
    with upgraded(any_db, FIRST_RELEASE + unproven).reading() as connection:
        assert connection.scalars(select(tables.scores.c.aspect).where(tables.scores.c.lacking)).all() == ["parking"]
