"""What admins did, and which secrets they saw. Rows outlive the rooms and users that they name."""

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
