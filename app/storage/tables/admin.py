"""The audit log, and the counts behind the dashboard's overview."""

from sqlalchemy import JSON, Column, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("created_at", UTCDateTime, nullable=False),
    # Null for the command line.
    Column("admin_id", String),
    Column("admin_name", String, nullable=False),
    Column("action", String, nullable=False),
    Column("room_id", String),
    Column("user_id", String),
    Column("reason", String, nullable=False),
    Column("facts", JSON, nullable=False),
    Index(None, "admin_id", "id"),
    Index(None, "action", "id"),
    Index(None, "room_id", "id"),
    Index(None, "user_id", "id"),
)

# One row: the latest snapshot of the room counts.
count_snapshots = Table(
    "census",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("taken_at", UTCDateTime, nullable=False),
    # Counts as of `taken_at`: ended games by status, and opened rooms by day.
    Column("ended", JSON, nullable=False),
    Column("opened", JSON, nullable=False),
)

# One sample of the load per minute, for the last hour.
load_samples = Table(
    "readings",
    metadata,
    # Minutes since the epoch.
    Column("minute", Integer, primary_key=True, autoincrement=False),
    Column("online", Integer, nullable=False),
    Column("outbox", Integer, nullable=False),
    Column("bots", Integer, nullable=False),
    Column("deadlines", Integer, nullable=False),
)
