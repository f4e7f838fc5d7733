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
    false,
)

from app.storage.tables.base import UTCDateTime, metadata

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    # The name, folded so that look-alike names are equal. Byte-order collation makes a prefix an index range.
    Column("name_key", String().with_variant(String(collation="C"), "postgresql"), nullable=False),
    Column("bot", String),
    # For a player without a session: the user whose device they share.
    Column("companion_of", String),
    # The folded name of an account. Null for a guest.
    Column("account_key", String, unique=True),
    Column("admin", Boolean, nullable=False, default=False),
    Column("banned_at", UTCDateTime),
    # For a device that only borrowed a seat: the player whose ban it shares.
    Column("banned_with", String),
    Column("muted_until", UTCDateTime),
    Column("created_at", UTCDateTime, nullable=False),
    # A deleted user's row stays, without its name, so that other users' games remain intact.
    Column("deleted_at", UTCDateTime),
    # Read it only through `visible_to` in `app/storage/users/privacy.py`.
    Column("private", Boolean, nullable=False, server_default=false()),
    Index(None, "name_key", "id"),
    Index(None, "created_at", "id"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("created_at", UTCDateTime, nullable=False),
    # The last use, accurate to a day. Null if the session was last used on the day of its creation.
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

follows = Table(
    "follows",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("followed_id", ForeignKey("users.id"), primary_key=True, index=True),
)

saved_terms = Table(
    "saved_terms",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("name", String, nullable=False),
    # The fields of `RoomChoices`.
    Column("choices", JSON, nullable=False),
    Index(None, "user_id", "name", unique=True),
)

# What a user is told on every page, until they answer it.
account_alerts = Table(
    "account_alerts",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("kind", String, primary_key=True),
    Column("value", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)

# One row, or none while the site is open to all.
admission = Table(
    "admission",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("accounts_required", Boolean, nullable=False),
    Column("invitation_code", String),
    # The token that a browser keeps after entering the code. Unlike the code, it cannot be guessed.
    Column("ticket", String, nullable=False),
)


def _partial_index(name: str, column: Column[Any], where: ColumnElement[bool]) -> Index:
    return Index(f"ix_users_{name}", column, users.c.id, postgresql_where=where, sqlite_where=where)


_partial_index("people_by_name", users.c.name_key, users.c.bot.is_(None))
_partial_index("people_by_age", users.c.created_at, users.c.bot.is_(None))
_partial_index("companions", users.c.companion_of, users.c.companion_of.is_not(None))
_partial_index("accounts_by_name", users.c.name_key, users.c.account_key.is_not(None))
Index("ix_users_admins", users.c.admin)
_partial_index("banned", users.c.created_at, users.c.banned_at.is_not(None))
_partial_index("deleted", users.c.deleted_at, users.c.deleted_at.is_not(None))
_partial_index("muted", users.c.muted_until, users.c.muted_until.is_not(None))

reports = Table(
    "reports",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("kind", String, nullable=False),
    Column("room_id", ForeignKey("rooms.id")),
    Column("accused_id", ForeignKey("users.id")),
    # The reported message's number and a copy of its text, since deleting an account deletes its messages.
    Column("message", Integer),
    Column("quote", String, nullable=False),
    # The reported move's number in the record, and its log row, which a rewind does not renumber.
    Column("move", Integer),
    Column("seq", Integer),
    Column("text", String, nullable=False),
    # A hash that detects duplicate reports.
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

# `user_id` has no foreign key: its lock, taken after the room's, could deadlock a move with a rename.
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
    # The player's rating state before and after the game. Null until the game has been rated.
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
    Index(None, "game", "wins"),
)

# One row per game type. A transaction locks it before changing that game's ratings.
ladders = Table(
    "ladders",
    metadata,
    Column("game", String, primary_key=True),
    # The games that ended from then on have to be rated again.
    Column("stale_from", UTCDateTime),
)
