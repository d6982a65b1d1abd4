"""What each hotel has or lacks, and its alerts. The tables stay empty until reviews are next read."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "needs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("group", sa.Text(), nullable=False),
        sa.Column("confirm", sa.Boolean(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.Column("former_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_needs")),
    )
    op.create_table(
        "hotel_needs",
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("need", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        *(sa.Column(count, sa.Integer(), nullable=False) for count in ("has", "lacks", "praise", "complaints")),
        sa.Column("criticised", sa.Boolean(), nullable=False),
        sa.Column("latest", sa.Date()),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_hotel_needs_hotels")),
        sa.PrimaryKeyConstraint("hotel_id", "need", name=op.f("pk_hotel_needs")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "alert_reports",
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("review_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("alert", sa.Text(), nullable=False),
        sa.Column("among", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_alert_reports_hotels")),
        sa.PrimaryKeyConstraint("hotel_id", "review_id", "number", name=op.f("pk_alert_reports")),
        sqlite_with_rowid=False,
    )
