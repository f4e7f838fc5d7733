"""Reviews of finished games and of uploaded records."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

reviews = Table(
    "reviews",
    metadata,
    # The id of a room, or of an upload.
    Column("id", String, primary_key=True),
    Column("is_upload", Boolean, nullable=False),
    # Identifies the moves that are reviewed.
    Column("digest", String, nullable=False),
    Column("moves_done", Integer, nullable=False),
    Column("pending", Boolean, nullable=False),
    # JSON, kept as text: a long game has more values than a backup's JSON column may hold.
    Column("turns", String, nullable=False),
    Column("failures", Integer, nullable=False),
    Column("requested_at", UTCDateTime, nullable=False),
    Column("lease_until", UTCDateTime, nullable=False),
    Index(None, "pending", "requested_at"),
)

# A row for each seat that made a choice in a reviewed game. `members` says whose seat it is.
accuracies = Table(
    "accuracies",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # From 0 to 100.
    Column("accuracy", Float, nullable=False),
    # The chance to win that the seat's draws gave, or took if negative.
    Column("luck", Float, nullable=False),
)
