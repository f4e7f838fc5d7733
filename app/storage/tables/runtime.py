"""What server processes share: presence, forced disconnects, throttling, submissions, uptime, banner and keys."""

from sqlalchemy import BigInteger, Boolean, Column, Float, ForeignKey, Integer, LargeBinary, String, Table

from app.storage.tables.base import UTCDateTime, metadata

evictions = Table(
    "evictions",
    metadata,
    Column("id", String, primary_key=True),
    # No foreign key: the user may just have been deleted.
    Column("user_id", String, nullable=False),
    Column("created_at", UTCDateTime, nullable=False, index=True),
)

processes = Table(
    "processes",
    metadata,
    Column("id", String, primary_key=True),
    Column("alive_at", UTCDateTime, nullable=False),
)

# One row per open socket. Rows are deleted with their process, and have no other foreign key to block a delete.
presence = Table(
    "presence",
    metadata,
    Column("process_id", ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", String),
    Column("room_id", String, index=True),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    # The wall time that the latest heartbeat covers, and how far its writer's wall clock was ahead of site time.
    Column("alive_until", Float, nullable=False),
    Column("downtime", Float, nullable=False),
    # In site time, which never goes back beyond it.
    Column("written_at", Float),
)

attempts = Table(
    "attempts",
    metadata,
    # A hash of the throttled action and of who attempted it.
    Column("key", String, primary_key=True),
    Column("made", Integer, nullable=False),
    Column("until", UTCDateTime, nullable=False, index=True),
)

submissions = Table(
    "submissions",
    metadata,
    # A keyed hash of the request.
    Column("id", String, primary_key=True),
    # Encrypted. Null while the request is being handled.
    Column("response", LargeBinary),
    Column("until", UTCDateTime, nullable=False, index=True),
)

banner = Table(
    "banner",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("text", String, nullable=False),
)

notice_keys = Table(
    "notice_keys",
    metadata,
    Column("name", String, primary_key=True),
    Column("secret", String, nullable=False),
)

news = Table(
    "news",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    # Empty for news that concerns no room.
    Column("room_id", String, primary_key=True, index=True),
    Column("kind", String, primary_key=True),
    # New each time that the news is told. Its notification names it.
    Column("id", String, nullable=False),
    Column("reason", String, nullable=False),
    Column("notify", Boolean, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)
