"""Saving the vocabulary, and finding the words in it that no review holds any longer."""

from collections.abc import Collection
from contextlib import closing
from itertools import pairwise

from sqlalchemy import Connection, select

from ingest.reading.models import Models
from ingest.reading.vocabulary import vocabulary_rows
from ingest.store.bulk import insert_rows
from ingest.store.texts import all_texts
from ingest.workers.pool import batched
from recommender.domain.text import base_form
from recommender.language.words import split_words
from recommender.storage.tables import terms

REVIEWS_AT_ONCE = 2_000


def save_terms(connection: Connection, models: Models) -> None:
    """Before every review is read, which counts their mentions."""
    connection.execute(terms.delete())
    insert_rows(connection, terms, vocabulary_rows(models.catalogue, models.terms))


def vanished_terms(connection: Connection, shipped: Models) -> set[str]:
    """Those that a fit learnt from reviews which are gone."""
    learnt = set(connection.scalars(select(terms.c.term).where(terms.c.origin.in_(["cluster", "seeds"]))))
    learnt -= {row.term for row in vocabulary_rows(shipped.catalogue, shipped.terms)}
    with closing(all_texts(connection)) as texts:
        batches = batched(texts, REVIEWS_AT_ONCE)
        while learnt and (batch := next(batches, None)):
            words = split_words([text for review in batch for _, text in review.parts()])
            forms = list(filter(None, words.each(base_form, object)))
            learnt.difference_update(forms, map(" ".join, pairwise(forms)))
    return learnt


def delete_terms(connection: Connection, names: Collection[str]) -> None:
    connection.execute(terms.delete().where(terms.c.term.in_(names)))
