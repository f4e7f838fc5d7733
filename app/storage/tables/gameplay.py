"""Game logs, chat, private notes, standing orders, uploaded records and statistics."""

from sqlalchemy import JSON, Column, ForeignKey, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

log = Table(
    "log",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("seat", Integer),
    Column("data", JSON, nullable=False),
    # The seats' clocks from here on; null where they did not change.
    Column("clock", JSON(none_as_null=True)),
    Column("created_at", UTCDateTime, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("content", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False, index=True),
)
