"""A hotel's price, star class, photo and page."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("hotels", sa.Column("price", sa.Double()))
    op.add_column("hotels", sa.Column("currency", sa.Text()))
    op.add_column("hotels", sa.Column("price_date", sa.Date()))
    op.add_column("hotels", sa.Column("stars", sa.Double()))
    op.add_column("hotels", sa.Column("photo", sa.Text()))
    op.add_column("hotels", sa.Column("url", sa.Text()))
