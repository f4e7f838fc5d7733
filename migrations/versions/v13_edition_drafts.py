"""Drafts of editions, and their balance checks"""

import sqlalchemy as sa
from alembic import op

revision = "v13"
down_revision = "v12"


def upgrade() -> None:
    op.create_table(
        "edition_drafts",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=True),
        sa.Column("content", sa.String(), nullable=False),
        sa.Column("is_toml", sa.Boolean(), nullable=False),
        sa.Column("saved_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_edition_drafts")),
    )
    op.create_table(
        "balance_checks",
        sa.Column("draft_id", sa.String(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("games_wanted", sa.Integer(), nullable=False),
        sa.Column("games_done", sa.Integer(), nullable=False),
        sa.Column("totals", sa.String(), nullable=False),
        sa.Column("failed", sa.Boolean(), nullable=False),
        sa.Column("lease_until", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["draft_id"], ["edition_drafts.id"], name=op.f("fk_balance_checks_draft_id_edition_drafts")
        ),
        sa.PrimaryKeyConstraint("draft_id", name=op.f("pk_balance_checks")),
    )
