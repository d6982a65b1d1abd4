import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from recommender.domain.errors import UserError
from recommender.storage import tables, word_index
from recommender.storage.database import Database
from recommender.storage.migrating import VERSION_TABLE
from recommender.storage.snapshot import snapshot
from tests.postgres import PASSWORD, new_database
from tests.support import refusal, review, write_csv


def test_the_migrations_build_the_schema(any_db):
    with Database(any_db).writing() as connection:
        declared = {"include_name": lambda name, kind, parents: not (name or "").startswith(word_index.TABLE)}
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE} | declared)
        assert compare_metadata(context, tables.metadata) == []


def test_a_reader_sees_one_refresh_whole_and_cannot_write(any_db, add):
    add(any_db, [review(liked="Nice")])
    count = select(func.count()).select_from(tables.reviews)
    database = Database(any_db)
    with snapshot(database) as data:
        add(any_db, [review(liked="Lovely")])
        assert data.connection.scalar(count) == 1
    with snapshot(database) as data:
        assert data.connection.scalar(count) == 2
    with pytest.raises(UserError, match=r"read-?only"), snapshot(database) as data:
        data.connection.execute(tables.quotes.delete())


@pytest.mark.parametrize("command", ["ingest", "status", "serve"])
@pytest.mark.parametrize("kind", ["text", "other program", "newer"])
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, command, kind):
    db = tmp_path / "theirs" / "data.db"
    db.parent.mkdir()
    if kind == "text":
        db.write_text("My notes\n" * 100)
    else:
        connection = sqlite3.connect(db)
        table = VERSION_TABLE if kind == "newer" else "alembic_version"
        connection.executescript(f"CREATE TABLE {table} (version_num); INSERT INTO {table} VALUES ('9999');")
        connection.close()
    before = db.read_bytes()
    files = [write_csv(tmp_path / "reviews.csv", [review(liked="Nice")])] if command == "ingest" else []
    assert ("newer staymatch" if kind == "newer" else "not a staymatch database") in refusal(
        command, *files, "--db", db
    )
    assert (db.read_bytes(), list(db.parent.iterdir())) == (before, [db])


@pytest.mark.parametrize("harm", ["overwritten", "cut short"])
def test_a_damaged_database_is_called_so(db, harm):
    Database(db).upgrade()
    whole, page = db.read_bytes(), 4096
    db.write_bytes(whole[:page].ljust(len(whole), b"x") if harm == "overwritten" else whole[: 2 * page])
    message = refusal("status", "--db", db)
    assert "damaged. Put a backup in its place" in message
    assert "space" not in message


def test_an_old_sqlite_is_refused_before_a_file_is_made(db, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    path = write_csv(tmp_path / "reviews.csv", [review(liked="Nice")])
    assert "needs SQLite 3.32 or newer, and this Python has 3.31.1" in refusal("ingest", path, "--db", db)
    assert not db.exists()


def test_another_programs_postgres_database_is_refused(postgres_server):
    database = Database(new_database(postgres_server))
    with database.writing() as connection:
        connection.execute(text(f"ALTER TABLE {VERSION_TABLE} RENAME TO invoices"))
    with pytest.raises(UserError, match="not a staymatch database"):
        database.upgrade()


def test_a_password_reaches_no_message(postgres_server):
    for url in (
        new_database(postgres_server),
        f"{postgres_server}/missing",
        f"{postgres_server.replace('tester', 'stranger')}/postgres",
        f"{postgres_server.replace(':' + PASSWORD, '')}/missing?password={PASSWORD}",
        f"{postgres_server}:bad/x",
        f"{postgres_server.replace('postgresql', 'mysql')}/x",
        f"{postgres_server.replace('://', ':/')}/x",
    ):
        assert PASSWORD not in refusal("status", "--db", url)
