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

reports = Table(
    "reports",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("kind", String, nullable=False),
    Column("room_id", ForeignKey("rooms.id")),
    Column("accused_id", ForeignKey("users.id")),
    # A message's number, and its text, which its author can delete with their account.
    Column("message", Integer),
    Column("quote", String, nullable=False),
    # A move as the record counts it, and its row of the log, which a rewind does not renumber.
    Column("move", Integer),
    Column("seq", Integer),
    Column("text", String, nullable=False),
    # Tells the same report, sent twice, from another.
    Column("digest", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("reply", String, nullable=False),
    Column("replied_at", UTCDateTime),
    Column("reply_unread", Boolean, nullable=False),
    Index(None, "user_id", "digest", unique=True),
    Index(None, "open", "created_at", "id"),
    Index(None, "room_id", "message"),
    Index(None, "accused_id", "created_at"),
)

notes = Table(
    "notes",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("text", String, nullable=False),
)
