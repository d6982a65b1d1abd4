"""Repeated reviews, the start of a trend, and `lacking` only where guests said that a thing is missing."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("name_mark", sa.Integer()))
    op.add_column("reviews", sa.Column("is_repeat", sa.Boolean(), nullable=False, server_default=sa.false()))
    is_repeat = sa.column("is_repeat", sa.Boolean()) == sa.true()
    op.create_index("ix_reviews_repeats", "reviews", ["id"], sqlite_where=is_repeat, postgresql_where=is_repeat)
    op.add_column("hotels", sa.Column("repeats", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("hotels", sa.Column("score_variance", sa.Double()))
    op.add_column("scores", sa.Column("trend_since", sa.Date()))
    _stop_taking_silence_for_absence()


def _stop_taking_silence_for_absence() -> None:
    scores = sa.table(
        "scores",
        sa.column("lacking", sa.Boolean()),
        *map(sa.column, ("hotel_id", "aspect", "praise", "neutral", "complaints")),
    )
    tallies = sa.table("tallies", *map(sa.column, ("hotel_id", "aspect", "absent")))
    absent = (
        sa.select(sa.func.coalesce(sa.func.sum(tallies.c.absent), 0))
        .where(tallies.c.hotel_id == scores.c.hotel_id, tallies.c.aspect == scores.c.aspect)
        .scalar_subquery()
    )
    mentions = scores.c.praise + scores.c.neutral + scores.c.complaints
    op.execute(scores.update().where(scores.c.lacking).values(lacking=(absent >= 2) & (2 * absent > mentions)))
