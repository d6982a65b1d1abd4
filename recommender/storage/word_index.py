"""The full-text index of reviews: a contentless FTS5 table in SQLite, and a tsvector under GIN in PostgreSQL.

It holds which words a review has once its contact details are masked, and neither their places nor the text.
"""

import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Connection, Integer, Subquery, cast, column, select, table
from sqlalchemy.dialects.postgresql import TSQUERY

from recommender.domain.search_words import LONGEST_WORD, indexed_words
from recommender.domain.word_query import WordQuery
from recommender.privacy.contacts import masked, may_hold_contacts
from recommender.storage.among import is_among
from recommender.storage.repeats import is_counted
from recommender.storage.settings import read_setting, write_setting
from recommender.storage.tables import reviews

TABLE = "review_words"  # FTS5's own tables start with this too
RECIPE = f"1, Unicode {unicodedata.unidata_version}"  # of the words and the masks; another's index is built anew
RECIPE_SETTING = "word_index"
REVIEWS_AT_ONCE = 5_000
MOST_CHARACTERS = 250_000  # of one review's distinct words, since a tsvector holds a megabyte

# FTS5's rowid is the hotel's id and then the review's, so one hotel's hits are a range, and are counted with no join.
_REVIEW_BITS = 32
_FTS5 = table(TABLE, column("rowid", BigInteger), column(TABLE))
_TSVECTORS = table(TABLE, column("hotel_id", Integer), column("review_id", Integer), column("words"))

_TEXTS = select(*reviews.c["hotel_id", "id", "title", "liked", "disliked", "text"])
_BETWEEN_PARTS = " . "


@dataclass(frozen=True)
class IndexEntries:
    """In order of hotel, and then of review, or FTS5 would write to disk after each."""

    hotel_ids: Sequence[int]
    review_ids: Sequence[int]
    words: list[str]

    @classmethod
    def of(cls, hotel_ids: Sequence[int], review_ids: Sequence[int], *parts: Iterable[str | None]) -> "IndexEntries":
        """`parts` are the columns of titles, liked and disliked boxes, and texts."""
        return cls(hotel_ids, review_ids, list(map(_words, *parts)))

    def fts5_rows(self) -> Iterator[tuple[int, str]]:
        return zip(map(_rowid, self.hotel_ids, self.review_ids), self.words, strict=True)


def hits(connection: Connection, query: WordQuery, hotel_ids: Collection[int]) -> Subquery:
    """The `hotel_id` and `review_id` of these hotels' reviews that have the words. Repeats are left out."""
    hotel_id: ColumnElement[int]
    review_id: ColumnElement[int]
    has_words: ColumnElement[bool]
    if connection.dialect.name == "sqlite":
        key = _FTS5.c.rowid
        hotel_id, review_id = key.bitwise_rshift(_REVIEW_BITS), key.bitwise_and((1 << _REVIEW_BITS) - 1)
        in_range = key.between(_rowid(min(hotel_ids), 0), _rowid(max(hotel_ids) + 1, 0))
        has_words = _FTS5.c[TABLE].match(_expression(query, '"', " OR ", " AND ")) & in_range
    else:
        hotel_id, review_id = _TSVECTORS.c.hotel_id, _TSVECTORS.c.review_id
        has_words = _TSVECTORS.c.words.bool_op("@@")(cast(_expression(query, "'", " | ", " & "), TSQUERY))
    found = select(hotel_id.label("hotel_id"), review_id.label("review_id"))
    return found.where(has_words, is_among(hotel_id, hotel_ids), is_counted(review_id)).subquery()


def add_to_index(connection: Connection, entries: IndexEntries) -> None:
    """Their reviews must not be in it yet."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        driver.executemany(f"INSERT INTO {TABLE} (rowid, words) VALUES (?, ?)", entries.fts5_rows())
        return
    with driver.cursor() as cursor, cursor.copy(f"COPY {TABLE} (hotel_id, review_id, words) FROM STDIN") as copy:
        for hotel_id, review_id, words in zip(entries.hotel_ids, entries.review_ids, entries.words, strict=True):
            distinct = (word for word in set(words.split()) if len(word) <= LONGEST_WORD)
            copy.write_row((hotel_id, review_id, " ".join(distinct)))


def _index(connection: Connection, which: ColumnElement[bool]) -> None:
    for entries in _entries(connection, which):
        add_to_index(connection, entries)


def _unindex(connection: Connection, which: ColumnElement[bool]) -> None:
    """Before they are deleted or changed, because FTS5 must be told the words that it holds for them."""
    if connection.dialect.name != "sqlite":
        connection.execute(_TSVECTORS.delete().where(_TSVECTORS.c.review_id.in_(select(reviews.c.id).where(which))))
        return
    driver: Any = connection.connection.driver_connection
    delete = f"INSERT INTO {TABLE} ({TABLE}, rowid, words) VALUES ('delete', ?, ?)"
    for entries in _entries(connection, which):
        driver.executemany(delete, entries.fts5_rows())


@contextmanager
def reindexing(connection: Connection, review_ids: Collection[int]) -> Iterator[None]:
    """Around a change to indexed reviews' texts or hotel."""
    which = is_among(reviews.c.id, review_ids)
    _unindex(connection, which)
    yield
    _index(connection, which)


def purge_index(connection: Connection) -> None:
    """FTS5 only notes a deletion, and keeps the words until it next merges."""
    if connection.dialect.name == "sqlite":
        connection.execute(_FTS5.insert().values({TABLE: "optimize"}))


def ensure_index(connection: Connection) -> None:
    """Index every review, unless that was done by this recipe."""
    if read_setting(connection, RECIPE_SETTING) == RECIPE:
        return
    is_sqlite = connection.dialect.name == "sqlite"
    connection.execute(_FTS5.insert().values({TABLE: "delete-all"}) if is_sqlite else _TSVECTORS.delete())
    _index(connection, reviews.c.id > 0)
    write_setting(connection, RECIPE_SETTING, RECIPE)


def _expression(query: WordQuery, quote: str, either: str, both: str) -> str:
    """Forms hold only letters and digits, so they cannot close the quotes. No review has the word "?"."""
    wanted = query.wanted or [frozenset("?")]
    return both.join(f"({either.join(quote + form + quote for form in sorted(forms))})" for forms in wanted)


def _entries(connection: Connection, which: ColumnElement[bool]) -> Iterator[IndexEntries]:
    query = _TEXTS.where(which).order_by(reviews.c.hotel_id, reviews.c.id)
    with connection.execute(query.execution_options(yield_per=REVIEWS_AT_ONCE)) as result:
        for rows in result.partitions():
            yield IndexEntries.of(*zip(*rows, strict=True))


def _words(*parts: str | None) -> str:
    text = _BETWEEN_PARTS.join(filter(None, parts))
    if may_hold_contacts(text):
        text = _BETWEEN_PARTS.join(map(masked, filter(None, parts)))  # one by one, as they are shown
    words = indexed_words(text)
    if len(words) > MOST_CHARACTERS:
        words = f"{' '.join(dict.fromkeys(words.split()))} "[:MOST_CHARACTERS].rpartition(" ")[0]
    return words


def _rowid(hotel_id: int, review_id: int) -> int:
    return hotel_id << _REVIEW_BITS | review_id
