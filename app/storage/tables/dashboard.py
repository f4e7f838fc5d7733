"""What keeps the dashboard quick however many games there are, and what its charts remember."""

from sqlalchemy import JSON, Column, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

room_words = Table(
    "room_words",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    # In the order of its bytes, so that all words with one beginning are a range.
    Column("word", String().with_variant(String(collation="C"), "postgresql"), primary_key=True),
    Index(None, "word", "room_id"),
)

census = Table(
    "census",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("taken_at", UTCDateTime, nullable=False),
    # By status, the games that had ended before then; and by day, those opened before then.
    Column("ended", JSON, nullable=False),
    Column("opened", JSON, nullable=False),
)

readings = Table(
    "readings",
    metadata,
    # Since the epoch.
    Column("minute", Integer, primary_key=True, autoincrement=False),
    Column("online", Integer, nullable=False),
    Column("outbox", Integer, nullable=False),
    Column("bots", Integer, nullable=False),
    Column("deadlines", Integer, nullable=False),
)
