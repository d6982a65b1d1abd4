"""The full-text index of reviews, filled with those already stored."""

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

from recommender.storage.word_index import ensure_index

revision = "0005"
down_revision = "0004"

BUFFER_BYTES = 16 << 20


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        options = "content='', detail=none, columnsize=0, tokenize=ascii"
        op.execute(f"CREATE VIRTUAL TABLE review_words USING fts5(words, {options})")
        op.execute(f"INSERT INTO review_words (review_words, rank) VALUES ('hashsize', {BUFFER_BYTES})")
        ensure_index(connection)
        return
    op.create_table(
        "review_words",
        sa.Column("review_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("words", TSVECTOR(), nullable=False),
        sa.PrimaryKeyConstraint("review_id", name=op.f("pk_review_words")),
    )
    ensure_index(connection)
    op.create_index("ix_review_words_hotel_id", "review_words", ["hotel_id"])
    op.create_index("ix_review_words_words", "review_words", ["words"], postgresql_using="gin")
