"""Losses on time among the seat results, and an index of deleted users for ranks"""

import sqlalchemy as sa
from alembic import op

revision = "v15"
down_revision = "v14"


def upgrade() -> None:
    op.add_column("seat_results", sa.Column("out_of_time", sa.Boolean(), nullable=False, server_default=sa.false()))
    deleted = sa.text("deleted_at IS NOT NULL")
    op.create_index("ix_users_deleted", "users", ["deleted_at", "id"], postgresql_where=deleted, sqlite_where=deleted)
