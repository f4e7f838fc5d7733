"""Private profiles, follows, saved terms, and a clock for the whole game"""

import sqlalchemy as sa
from alembic import op

revision = "v9"
down_revision = "v8"


def upgrade() -> None:
    op.add_column("users", sa.Column("private", sa.Boolean(), server_default=sa.false(), nullable=False))
    accounts = sa.text("account_key IS NOT NULL")
    op.create_index(
        "ix_users_accounts_by_name", "users", ["name_key", "id"], postgresql_where=accounts, sqlite_where=accounts
    )
    op.add_column("rooms", sa.Column("clock_seconds", sa.Integer(), nullable=True))
    op.add_column("rooms", sa.Column("clock_increment", sa.Integer(), nullable=True))
    op.create_table(
        "follows",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("followed_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_follows_user_id_users")),
        sa.ForeignKeyConstraint(["followed_id"], ["users.id"], name=op.f("fk_follows_followed_id_users")),
        sa.PrimaryKeyConstraint("user_id", "followed_id", name=op.f("pk_follows")),
    )
    op.create_index(op.f("ix_follows_followed_id"), "follows", ["followed_id"])
    op.create_table(
        "saved_terms",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("choices", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_saved_terms_user_id_users")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_saved_terms")),
    )
    op.create_index(op.f("ix_saved_terms_user_id_name"), "saved_terms", ["user_id", "name"], unique=True)
