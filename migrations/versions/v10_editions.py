"""The site's editions, each room's edition file, and saved house rules"""

import sqlalchemy as sa
from alembic import op

revision = "v10"
down_revision = "v9"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("edition_digest", sa.String(), nullable=True))
    op.create_table(
        "edition_files",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("content", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_edition_files")),
    )
    op.create_table(
        "edition_versions",
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["digest"], ["edition_files.digest"], name=op.f("fk_edition_versions_digest")),
        sa.PrimaryKeyConstraint("edition", "version", name=op.f("pk_edition_versions")),
    )
    op.create_table(
        "edition_settings",
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("retired", sa.Boolean(), nullable=True),
        sa.Column("rated", sa.Boolean(), nullable=True),
        sa.PrimaryKeyConstraint("edition", name=op.f("pk_edition_settings")),
    )
    op.create_table(
        "default_editions",
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("game", name=op.f("pk_default_editions")),
    )
    op.create_table(
        "house_rule_sets",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_house_rule_sets_user_id")),
        sa.PrimaryKeyConstraint("user_id", "game", "name", name=op.f("pk_house_rule_sets")),
    )
