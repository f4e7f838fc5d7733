"""What server processes share: presence, forced disconnects, throttling, uptime, the banner and signing keys."""

from sqlalchemy import BigInteger, Column, Float, ForeignKey, Integer, String, Table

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

# A row for each open socket. It goes with its process, so it holds no other row back.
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
    # Until when some process has vouched for the site, and all the seconds in which none did.
    Column("alive_until", Float, nullable=False),
    Column("downtime", Float, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    # A hash of what was tried and by whom.
    Column("key", String, primary_key=True),
    Column("made", Integer, nullable=False),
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
