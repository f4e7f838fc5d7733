"""What keeps the dashboard quick however many games there are, and what its charts remember."""

from sqlalchemy import JSON, Column, Integer, Table

from app.storage.tables.base import UTCDateTime, metadata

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
