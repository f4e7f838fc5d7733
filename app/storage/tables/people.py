"""Users, their sessions and passwords, and who is let in."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    # The name, folded so that names which look alike are one. In byte order, so that a prefix is a range of the index.
    Column("name_key", String().with_variant(String(collation="C"), "postgresql"), nullable=False),
    Column("bot", String),
    # The same for an account; null for a guest.
    Column("account_key", String, unique=True),
    Column("admin", Boolean, nullable=False, default=False),
    Column("banned_at", UTCDateTime),
    Column("muted_until", UTCDateTime),
    Column("created_at", UTCDateTime, nullable=False),
    # The row stays, without its name, so that the others' games stay whole.
    Column("deleted_at", UTCDateTime),
    Index(None, "name_key", "id"),
    Index(None, "created_at", "id"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("created_at", UTCDateTime, nullable=False),
    # To within a day. Null if that is the day it was made.
    Column("used_at", UTCDateTime),
)

passwords = Table(
    "passwords",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("hash", String, nullable=False),
)

resets = Table(
    "resets",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("expires_at", UTCDateTime, nullable=False),
)

# One row, or none while the site is open to all.
admission = Table(
    "admission",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("accounts_required", Boolean, nullable=False),
    Column("invitation_code", String),
    # What a browser keeps once it has given the code. Unlike the code, it cannot be guessed.
    Column("ticket", String, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
    Column("inviter_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("declined", Boolean, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)

invitation_blocks = Table(
    "invitation_blocks",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("blocked_id", ForeignKey("users.id"), primary_key=True, index=True),
)
