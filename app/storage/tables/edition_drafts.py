"""Editions that admins are writing, and the bot games that check their balance."""

from sqlalchemy import Boolean, Column, ForeignKey, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

edition_drafts = Table(
    "edition_drafts",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    # See `DraftContent`.
    Column("game", String),
    Column("content", String, nullable=False),
    Column("is_toml", Boolean, nullable=False),
    Column("saved_at", UTCDateTime, nullable=False),
)

# A draft's latest check.
balance_checks = Table(
    "balance_checks",
    metadata,
    Column("draft_id", ForeignKey("edition_drafts.id"), primary_key=True),
    # Also tells a check from the one that replaces it.
    Column("seed", Integer, nullable=False),
    # The edition as it was when the check began, as JSON.
    Column("edition", String, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("games_wanted", Integer, nullable=False),
    Column("games_done", Integer, nullable=False),
    # JSON: the sums over the games that are done.
    Column("totals", String, nullable=False),
    # The game after the last one that is done could not be finished.
    Column("failed", Boolean, nullable=False),
    Column("lease_until", UTCDateTime, nullable=False),
)
