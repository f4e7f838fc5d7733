"""Users, their sessions and passwords, the access policy, ratings and reports."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ColumnElement,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
)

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


def _partial_index(name: str, column: Column[Any], where: ColumnElement[bool]) -> Index:
    return Index(f"ix_users_{name}", column, users.c.id, postgresql_where=where, sqlite_where=where)


_partial_index("people_by_name", users.c.name_key, users.c.bot.is_(None))
_partial_index("people_by_age", users.c.created_at, users.c.bot.is_(None))
Index("ix_users_admins", users.c.admin)
_partial_index("banned", users.c.created_at, users.c.banned_at.is_not(None))
_partial_index("muted", users.c.muted_until, users.c.muted_until.is_not(None))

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

# Users have no foreign key here: its lock, taken after the room's, could deadlock a move with a change of name.
rated_seats = Table(
    "rated_seats",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", String, nullable=False),
    Column("game", String, nullable=False),
    Column("ended_at", UTCDateTime, nullable=False),
    Column("place", Integer, nullable=False),
    Column("forfeited", Boolean, nullable=False),
    # The player's standing before and after the game; null until the ladder has got here.
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
    Index(None, "game", "ended_at"),
    Index(None, "user_id", "game", "ended_at", "room_id"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("rating", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index(None, "game", "rating"),
)

# One row a game, which is locked by whoever changes its ratings.
ladders = Table(
    "ladders",
    metadata,
    Column("game", String, primary_key=True),
    # The games that ended from then on have to be rated again.
    Column("stale_from", UTCDateTime),
)
