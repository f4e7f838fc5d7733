"""Moves that a seat has queued until a rival answers"""

import sqlalchemy as sa
from alembic import op

revision = "v5"
down_revision = "v4"


def upgrade() -> None:
    op.add_column("orders", sa.Column("queued", sa.JSON(none_as_null=True), nullable=True))
