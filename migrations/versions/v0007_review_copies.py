"""What each source said of a review, how each source was read, and what lets a refresh score only what changed."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("sources", sa.Column("reading", sa.Text()))
    op.add_column("sources", sa.Column("rejected", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("reviews", sa.Column("is_date_rough", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("reviews", sa.Column("own_mark", sa.BigInteger()))
    op.add_column("review_sources", sa.Column("differences", sa.JSON(none_as_null=True)))
    op.create_table(
        "hotel_evidence",
        sa.Column("hotel_id", sa.Integer(), nullable=False),
        sa.Column("city_id", sa.Integer(), nullable=False),
        sa.Column("evidence", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["hotel_id"], ["hotels.id"], name=op.f("fk_hotel_evidence_hotels")),
        sa.PrimaryKeyConstraint("hotel_id", name=op.f("pk_hotel_evidence")),
    )
    op.create_index(op.f("ix_hotel_evidence_city_id"), "hotel_evidence", ["city_id"])
    op.create_table(
        "city_scores",
        sa.Column("city_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("mentions", sa.JSON(), nullable=False),
        sa.Column("served", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("city_id", name=op.f("pk_city_scores")),
    )
