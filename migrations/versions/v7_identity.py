"""Names for one room, account alerts, bans that reach devices, and messages under their seat's player"""

import sqlalchemy as sa
from alembic import op

revision = "v7"
down_revision = "v6"

_BORROWED_SEAT_OWNER = """
    SELECT own.user_id FROM members AS device
    JOIN users ON users.id = device.user_id AND users.account_key IS NULL
    JOIN members AS own ON own.room_id = device.room_id AND own.seat = device.seat AND NOT own.by_link
    WHERE device.by_link AND device.room_id = messages.room_id AND device.user_id = messages.user_id
"""
REASSIGN_MESSAGES = f"UPDATE messages SET user_id = ({_BORROWED_SEAT_OWNER}) WHERE EXISTS ({_BORROWED_SEAT_OWNER})"


def upgrade() -> None:
    op.add_column("members", sa.Column("seat_name", sa.String(), nullable=True))
    op.add_column("users", sa.Column("banned_with", sa.String(), nullable=True))
    op.create_table(
        "account_alerts",
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("fk_account_alerts_user_id_users")),
        sa.PrimaryKeyConstraint("user_id", "kind", name=op.f("pk_account_alerts")),
    )
    op.execute(REASSIGN_MESSAGES)
