"""Chat, notes, players' reports and the banner."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

messages = Table(
    "messages",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("text", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    # By an admin. Only the dashboard still shows its text.
    Column("hidden", Boolean, nullable=False, default=False),
    Index(None, "user_id", "created_at"),
)

mutes = Table(
    "mutes",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("muted_id", ForeignKey("users.id"), primary_key=True, index=True),
)

notes = Table(
    "notes",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("text", String, nullable=False),
)
