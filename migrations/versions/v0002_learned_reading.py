"""Languages, needs and alerts; plainer names; and a column for the number of reviews behind a score."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.alter_column("opinions", "telling", new_column_name="quotability")
    op.add_column("opinions", sa.Column("is_echo", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("readings", sa.Column("language", sa.Text()))
    op.add_column("quotes", sa.Column("language", sa.Text()))
    need = sa.Column("need", sa.Text(), nullable=False)
    has: sa.Column[bool] = sa.Column("has", sa.Boolean(), nullable=False)
    _create_findings("need_mentions", need, has)
    _create_findings("alert_mentions", sa.Column("alert", sa.Text(), nullable=False))
    _rename_volumes()
    _count_reviews("scores", "hotel_id")
    _count_reviews("traveller_scores", "hotel_id", "traveller")


def _create_findings(name: str, *columns: sa.Column[Any]) -> None:
    keys = "hotel_id", "review_id", "number"
    op.create_table(
        name,
        *(sa.Column(key, sa.Integer(), nullable=False) for key in keys),
        *columns,
        *(sa.Column(small, sa.SmallInteger(), nullable=False) for small in ("confidence", "part", "quotability")),
        *(sa.Column(offset, sa.Integer(), nullable=False) for offset in ("span_start", "span_end")),
        sa.ForeignKeyConstraint(
            ["hotel_id", "review_id"],
            ["reviews.hotel_id", "reviews.id"],
            name=op.f(f"fk_{name}_reviews"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(*keys, name=op.f(f"pk_{name}")),
        sqlite_with_rowid=False,
    )


def _rename_volumes() -> None:
    """By copying, since SQLite cannot rename the constraints."""
    copy = op.create_table(
        "review_counts",
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("party", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("reviews", sa.Integer(), nullable=False),
        sa.Column("scored", sa.Integer(), nullable=False),
        sa.Column("readable", sa.Integer(), nullable=False),
        sa.Column("score_sum", sa.Double(), nullable=False),
        sa.Column("tone_sum", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_review_counts_hotels")),
        sa.PrimaryKeyConstraint("hotel_id", "month", "party", "purpose", name=op.f("pk_review_counts")),
        sqlite_with_rowid=False,
    )
    names = copy.c.keys()
    op.execute(copy.insert().from_select(names, sa.table("volumes", *map(sa.column, names)).select()))
    op.drop_table("volumes")


def _count_reviews(name: str, *keys: str) -> None:
    """The first schema kept the count as the neutral mentions of "overall"."""
    op.add_column(name, sa.Column("reviews", sa.Integer()))
    table = sa.table(name, *map(sa.column, (*keys, "aspect", "neutral", "reviews")))
    overall = table.alias("overall")
    same_guests = (overall.c[key] == table.c[key] for key in keys)
    count = sa.select(overall.c.neutral).where(overall.c.aspect == "overall", *same_guests)
    op.execute(table.update().values(reviews=count.scalar_subquery()))
    op.execute(table.update().where(table.c.aspect == "overall").values(neutral=0))
    with op.batch_alter_table(name, table_kwargs={"sqlite_with_rowid": False}) as batch:
        batch.alter_column("reviews", existing_type=sa.Integer(), nullable=False)
