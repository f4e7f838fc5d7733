"""News, consent to changed terms, users kept out of a room, and invitations to a rematch"""

import sqlalchemy as sa
from alembic import op

revision = "v3"
down_revision = "v2"


def upgrade() -> None:
    op.create_table(
        "news",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("room_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("notify", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_news_user_id")),
        sa.PrimaryKeyConstraint("user_id", "room_id", "kind", name=op.f("pk_news")),
    )
    op.create_index(op.f("ix_news_room_id"), "news", ["room_id"])
    op.create_table(
        "kept_out",
        sa.Column("room_id", sa.String(), nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name=op.f("fk_kept_out_room_id")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_kept_out_user_id")),
        sa.PrimaryKeyConstraint("room_id", "user_id", name=op.f("pk_kept_out")),
    )
    op.create_index(op.f("ix_kept_out_user_id"), "kept_out", ["user_id"])
    op.add_column("members", sa.Column("agreed_terms", sa.String(), nullable=True))
    op.add_column("invitations", sa.Column("rematch", sa.Boolean(), nullable=False, server_default=sa.false()))
    # Whoever wants to hear of their turn (bit 1) now hears of other news too (bit 32).
    op.execute("UPDATE receivers SET kinds = kinds | 32 WHERE kinds & 1 = 1")
    op.execute(
        "INSERT INTO news (user_id, room_id, kind, id, reason, notify, created_at)"
        " SELECT user_id, '', 'report_answered', min(id), '', false, max(replied_at)"
        " FROM reports WHERE reply_unread GROUP BY user_id"
    )
