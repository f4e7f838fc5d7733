"""Metrics, logged errors and the state of scheduled backups, shared by all server processes."""

from sqlalchemy import BigInteger, Column, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

counts = Table(
    "counts",
    metadata,
    # Minutes since the epoch. Minute 0 holds the all-time totals.
    Column("minute", Integer, primary_key=True, autoincrement=False),
    Column("name", String, primary_key=True),
    Column("label", String, primary_key=True),
    Column("amount", BigInteger, nullable=False),
)

gauges = Table(
    "gauges",
    metadata,
    Column("process", String, primary_key=True),
    Column("sockets", Integer, nullable=False),
    Column("watched_rooms", Integer, nullable=False),
    Column("seen_at", UTCDateTime, nullable=False),
)

backup_status = Table(
    "backup_status",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    # The process that moves this time forward takes the backup.
    Column("due_at", UTCDateTime, nullable=False),
    # The last backup that was written and read back.
    Column("taken_at", UTCDateTime),
    Column("path", String),
    Column("size", BigInteger),
    # Why the last attempt failed, if it did.
    Column("failure", String),
)

errors = Table(
    "errors",
    metadata,
    Column("id", String, primary_key=True),
    Column("at", UTCDateTime, nullable=False, index=True),
    Column("message", String, nullable=False),
    # No foreign key: an error must be stored whatever room it names.
    Column("room_id", String),
    Column("request_id", String),
    Column("traceback", String),
)
