"""Values reach their columns by name, in both databases."""

from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
import pytest
from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, Table, Text, select

from ingest.reading.findings import AlertColumns, NeedColumns, OpinionColumns, ReadingColumns
from ingest.store.bulk import ROWS_A_STATEMENT, insert_columns, insert_rows, replace_columns, update_rows
from recommender.storage.database import Database
from recommender.storage.tables import alert_mentions, need_mentions, opinions, readings

stays = Table(
    "stays",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("hotel", Text),
    Column("price", Double),
    Column("is_paid", Boolean),
)


class Stay(NamedTuple):
    price: float | None
    id: int


class NewPrice(NamedTuple):
    price: float


@dataclass
class StayColumns:
    is_paid: object
    price: object
    hotel: object
    id: object


@pytest.fixture
def connection(any_db):
    with Database(any_db).writing() as connection:
        stays.create(connection)
        yield connection


def stored(connection):
    return connection.execute(select(stays).order_by(stays.c.id)).all()


@pytest.mark.parametrize("count", [0, 1, ROWS_A_STATEMENT + 1])
def test_rows_fill_the_columns_that_their_fields_name(connection, count):
    insert_rows(connection, stays, (Stay(id=number, price=number / 2) for number in range(count)))
    assert stored(connection) == [(number, None, number / 2, None) for number in range(count)]


def test_a_table_with_an_index_takes_the_same_rows(connection):
    indexed = stays.to_metadata(MetaData(), name="indexed_stays")
    Index("by_price", indexed.c.price)
    indexed.create(connection)
    rows = [Stay(id=number, price=number % 7 or None) for number in range(ROWS_A_STATEMENT + 1)]
    insert_rows(connection, indexed, rows)
    assert connection.execute(select(*indexed.c[Stay._fields]).order_by(indexed.c.id)).all() == rows


def test_lists_and_arrays_store_the_same(connection):
    lists = StayColumns(id=[1, 2], hotel=["Fern Inn", None], price=[0.5, None], is_paid=[True, False])
    arrays = StayColumns(
        id=np.array([3, 4], np.int32),
        hotel=np.array(["Fern Inn", None]),
        price=np.array([0.5, np.nan], np.float32),
        is_paid=np.array([True, False]),
    )
    insert_columns(connection, stays, lists)
    insert_columns(connection, stays, arrays)
    paid, unknown = ("Fern Inn", 0.5, True), (None, None, False)
    assert stored(connection) == [(1, *paid), (2, *unknown), (3, *paid), (4, *unknown)]


def test_an_empty_column_replaces_what_was_there(connection):
    insert_rows(connection, stays, [Stay(id=1, price=80), Stay(id=2, price=90)])
    replace_columns(connection, stays, StayColumns(id=[2, 3], hotel=[None, "B"], price=[None] * 2, is_paid=[None] * 2))
    assert stored(connection) == [(1, None, 80, None), (2, None, None, None), (3, "B", None, None)]


def test_columns_of_different_lengths_store_nothing(connection):
    with pytest.raises(ValueError, match="differ in length"):
        insert_columns(connection, stays, StayColumns(id=[1, 2], hotel=["Fern Inn"], price=[1, 2], is_paid=[True] * 2))
    assert stored(connection) == []


def test_an_update_changes_only_its_rows_and_fields(connection):
    insert_columns(connection, stays, StayColumns(id=[1, 2], hotel=["A", "B"], price=[80, 90], is_paid=[True, True]))
    update_rows(connection, stays, {2: NewPrice(95)})
    assert stored(connection) == [(1, "A", 80, True), (2, "B", 95, True)]


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        (opinions, OpinionColumns),
        (need_mentions, NeedColumns),
        (alert_mentions, AlertColumns),
        (readings, ReadingColumns),
    ],
)
def test_findings_are_named_as_their_tables(table, columns):
    assert {field.name for field in fields(columns)} == set(table.c.keys())
