"""The site's editions, and the house rules that hosts have saved."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

# Every edition that a version or a room names, unless it ships. A row never changes, since its key is its checksum.
edition_files = Table(
    "edition_files",
    metadata,
    Column("digest", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("edition", String, nullable=False),
    Column("name", String, nullable=False),
    # JSON, as text: the order of its keys matters.
    Column("content", String, nullable=False),
)

edition_versions = Table(
    "edition_versions",
    metadata,
    Column("edition", String, primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("digest", ForeignKey("edition_files.digest"), nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)

# What admins have chosen for an edition, also for one that ships. Null is the default.
edition_settings = Table(
    "edition_settings",
    metadata,
    Column("edition", String, primary_key=True),
    Column("retired", Boolean),
    Column("rated", Boolean),
)

default_editions = Table(
    "default_editions",
    metadata,
    Column("game", String, primary_key=True),
    Column("edition", String, nullable=False),
)

house_rule_sets = Table(
    "house_rule_sets",
    metadata,
    Column("user_id", ForeignKey("users.id"), primary_key=True),
    Column("game", String, primary_key=True),
    Column("name", String, primary_key=True),
    Column("options", JSON, nullable=False),
)
