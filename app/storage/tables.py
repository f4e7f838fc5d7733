"""The schema. A change here needs a migration; a test holds the two equal."""

from datetime import UTC, datetime

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Dialect,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    TypeDecorator,
)


class Moment(TypeDecorator[datetime]):
    """A time in UTC, which SQLite would give back without its zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.replace(tzinfo=UTC) if value is not None and value.tzinfo is None else value


metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

users = Table(
    "users",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("bot", String),
    Column("created_at", Moment, nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("created_at", Moment, nullable=False),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", String, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", String, nullable=False),
    Column("game", String, nullable=False),
    Column("rules", Integer, nullable=False),
    Column("edition", String, nullable=False),
    Column("variant", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("seat_count", Integer, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("host_id", ForeignKey("users.id"), nullable=False),
    Column("created_at", Moment, nullable=False),
    # The latest change of seats or settings, or message.
    Column("touched_at", Moment, nullable=False),
    Column("said", Integer, nullable=False),
    Column("rematch_id", ForeignKey("rooms.id")),
    # These follow from the log, and are written with it so that lists need no replay.
    Column("status", String, nullable=False),
    Column("to_move", JSON, nullable=False),
    Column("resigned", JSON, nullable=False),
    Column("server_to_move", Boolean, nullable=False, index=True),
    Column("waiting_since", Moment, nullable=False),
    # Until then some process sees to the server's turn, and the others leave it alone.
    Column("lease_until", Moment, nullable=False),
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
)

seat_links = Table(
    "seat_links",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("room_id", ForeignKey("rooms.id"), nullable=False, index=True),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("created_at", Moment, nullable=False),
)

log = Table(
    "log",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("seat", Integer),
    Column("data", JSON, nullable=False),
    Column("created_at", Moment, nullable=False),
)

messages = Table(
    "messages",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("text", String, nullable=False),
    Column("created_at", Moment, nullable=False),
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
    Column("room_id", String, primary_key=True),
    Column("message", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("created_at", Moment, nullable=False),
    ForeignKeyConstraint(["room_id", "message"], ["messages.room_id", "messages.number"]),
)

notes = Table(
    "notes",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("text", String, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", String, primary_key=True),
    Column("content", String, nullable=False),
    Column("created_at", Moment, nullable=False, index=True),
)
