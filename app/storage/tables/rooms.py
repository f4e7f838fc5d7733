"""Rooms, their seats, private links, invitations and search index."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    false,
    text,
)

from app.storage.tables.base import UTCDateTime, metadata

rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", String, nullable=False),
    Column("game", String, nullable=False),
    Column("rules", Integer, nullable=False),
    Column("edition", String, nullable=False),
    # Names a row of `edition_files`, unless the edition ships.
    Column("edition_digest", String),
    Column("variant", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("seat_count", Integer, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("turn_seconds", Integer),
    # The game clock. Both are null in a room without one.
    Column("clock_seconds", Integer),
    Column("clock_increment", Integer),
    Column("auto_start", Boolean, nullable=False),
    Column("host_id", ForeignKey("users.id"), nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    # The time of the latest chat message, or change of seats or settings.
    Column("touched_at", UTCDateTime, nullable=False),
    Column("said", Integer, nullable=False),
    Column("rematch_id", ForeignKey("rooms.id")),
    # The game goes on from a position of another game, so it counts in no statistics.
    Column("forked", Boolean, nullable=False, server_default=false()),
    # No foreign key: it would lock the tournament before the room, and a game's end locks them the other way round.
    Column("tournament_id", String),
    # The summary columns below derive from the log. They are written with it, so that lists need no replay.
    Column("status", String, nullable=False),
    Column("to_move", JSON, nullable=False),
    Column("resigned", JSON, nullable=False),
    # A bit mask of the seats in which a human is to move.
    Column("awaited", Integer, nullable=False),
    # By seat, in site time: when its turn runs out, or null.
    Column("deadlines", JSON, nullable=False),
    Column("halted", Boolean, nullable=False),
    # When the clocks must next be checked, in site time.
    Column("due", Float, index=True),
    # The row of the log that last changed these columns.
    Column("summary_seq", Integer, nullable=False),
    Column("server_to_move", Boolean, nullable=False, index=True),
    Column("waiting_since", UTCDateTime, nullable=False),
    # One process holds a lease on the server's turn until this time, and the others skip the room.
    Column("lease_until", UTCDateTime, nullable=False),
    # The log cannot be replayed, so background jobs skip the room.
    Column("set_aside", Boolean, nullable=False),
    Index(None, "status", "touched_at"),
    Index(None, "status", "created_at", "id", "game", "rated"),
    Index(None, "status", "waiting_since", "id"),
    Index("ix_rooms_set_aside", "id", postgresql_where=text("set_aside"), sqlite_where=text("set_aside = 1")),
    Index(
        "ix_rooms_rated", "status", "created_at", "id", postgresql_where=text("rated"), sqlite_where=text("rated = 1")
    ),
    Index(None, "public", "status", "created_at"),
)

members = Table(
    "members",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
    Column("seat", Integer, nullable=False),
    Column("by_link", Boolean, nullable=False),
    Column("link_reissued", Boolean, nullable=False),
    # A guest's name in this room, if it differs from their own.
    Column("seat_name", String),
    Column("agreed_terms", String),
)

kept_out = Table(
    "kept_out",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
)

seat_links = Table(
    "seat_links",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("room_id", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True, index=True),
    Column("inviter_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("declined", Boolean, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    Column("rematch", Boolean, nullable=False, server_default=false()),
)

# The name is from when a block stopped only invitations.
blocks = Table(
    "invitation_blocks",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("blocked_id", ForeignKey("users.id"), primary_key=True, index=True),
)

room_words = Table(
    "room_words",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    # Byte-order collation makes a prefix search an index range scan.
    Column("word", String().with_variant(String(collation="C"), "postgresql"), primary_key=True),
    Index(None, "word", "room_id"),
)
