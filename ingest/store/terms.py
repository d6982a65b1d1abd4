"""Saving the vocabulary, and how often guests use each of its terms."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ingest.reading.models import Models
from ingest.reading.vocabulary import vocabulary_rows
from ingest.store.bulk import insert_rows, update_rows
from recommender.storage.tables import term_tallies, terms


class _Usage(NamedTuple):
    mentions: int


def save_terms(connection: Connection, models: Models) -> None:
    """`count_term_mentions` fills in the rest."""
    connection.execute(terms.delete())
    insert_rows(connection, terms, vocabulary_rows(models.catalogue, models.terms))


def count_term_mentions(connection: Connection) -> None:
    mentions = func.sum(term_tallies.c.praise + term_tallies.c.complaints).label("mentions")
    counted = connection.execute(select(term_tallies.c.term, mentions).group_by(term_tallies.c.term)).all()
    connection.execute(terms.update().values(mentions=0))
    update_rows(connection, terms, {row.term: _Usage(row.mentions) for row in counted})
