"""Game logs, chat, private notes, standing orders, uploaded records and statistics."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, String, Table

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

messages = Table(
    "messages",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("text", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    # An admin hid the message. Only the dashboard still shows its text.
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

orders = Table(
    "orders",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # The user who gave the orders, so that a later holder of the seat does not inherit them.
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("choices", JSON, nullable=False),
    Column("passes", JSON, nullable=False),
    # Moves to play once a rival has answered.
    Column("queued", JSON(none_as_null=True)),
)

results = Table(
    "results",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    # What this game added to the statistics in `balance`, to be subtracted if the game is reopened.
    Column("tallies", JSON, nullable=False),
)

balance = Table(
    "balance",
    metadata,
    Column("game", String, primary_key=True),
    Column("edition", String, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("seats", Integer, primary_key=True, autoincrement=False),
    Column("forfeited", Boolean, primary_key=True),
    Column("measure", String, primary_key=True),
    Column("players", String, primary_key=True),
    Column("item", String, primary_key=True),
    Column("times", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    Column("scored", BigInteger, nullable=False),
    Column("win_parts", BigInteger, nullable=False),
)
