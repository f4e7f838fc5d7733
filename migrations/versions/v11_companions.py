"""Companions: players who share another user's device"""

import sqlalchemy as sa
from alembic import op

revision = "v11"
down_revision = "v10"


def upgrade() -> None:
    op.add_column("users", sa.Column("companion_of", sa.String(), nullable=True))
    only = sa.text("companion_of IS NOT NULL")
    op.create_index("ix_users_companions", "users", ["companion_of", "id"], postgresql_where=only, sqlite_where=only)
