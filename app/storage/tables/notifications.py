"""Notification receivers, users' preferences and the outbox."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

# A confirmed address, a browser that takes pushes, or a webhook.
receivers = Table(
    "receivers",
    metadata,
    Column("id", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("channel", String, nullable=False),
    Column("target", String, nullable=False),
    # A hash of the target, which several users may share.
    Column("route", String, nullable=False, index=True),
    Column("details", JSON, nullable=False),
    # A bit mask of the notification kinds that the user wants here.
    Column("kinds", Integer, nullable=False),
    # The receiver has answered that it no longer exists.
    Column("gone", Boolean, nullable=False),
    # The receiver has asked for no requests until this time (Retry-After).
    Column("resting_until", UTCDateTime),
    Column("failure", JSON(none_as_null=True)),
    Column("failed_at", UTCDateTime),
    Column("reached_at", UTCDateTime),
    Column("created_at", UTCDateTime, nullable=False),
)

address_requests = Table(
    "address_requests",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("user_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("address", String, nullable=False),
    Column("expires_at", UTCDateTime, nullable=False),
)

notice_preferences = Table(
    "notice_preferences",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("language", String, nullable=False),
    Column("zone", String, nullable=False),
    Column("quiet", Boolean, nullable=False),
    # In minutes after midnight.
    Column("quiet_from", Integer, nullable=False),
    Column("quiet_until", Integer, nullable=False),
    Column("wake", Boolean, nullable=False),
    Column("digest", String, nullable=False),
    Column("digest_at", Integer, nullable=False),
)

# No foreign keys: a receiver removed at the wrong moment must not fail a batch of moves.
outbox = Table(
    "outbox",
    metadata,
    # Derived from the route and the event, so that each event is queued only once.
    Column("id", String, primary_key=True),
    Column("route", String, nullable=False),
    # Null for a mail to an address that is yet to be confirmed.
    Column("receiver_id", String),
    Column("channel", String, nullable=False),
    Column("user_id", String, nullable=False, index=True),
    Column("room_id", String, index=True),
    Column("kind", String, nullable=False),
    Column("data", JSON, nullable=False),
    Column("state", String, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
    # When it was first due, before quiet hours, a digest or a failure put it off.
    Column("ready_at", UTCDateTime, nullable=False),
    Column("due_at", UTCDateTime, nullable=False),
    Column("leased_until", UTCDateTime, nullable=False),
    Column("done_at", UTCDateTime),
    Column("failure", JSON(none_as_null=True)),
    # Set for a mail that is part of its game's thread.
    Column("message_id", String),
    Index(None, "state", "due_at"),
)
