"""Tournaments, their players, their tables and their public log."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

# A transaction locks this row before it changes any other row of the tournament.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("name", String, nullable=False),
    Column("game", String, nullable=False),
    Column("format", String, nullable=False),
    Column("table_size", Integer, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("organiser_id", ForeignKey("users.id"), nullable=False, index=True),
    Column("created_at", UTCDateTime, nullable=False),
    Column("terms", JSON, nullable=False),
    Column("series_id", String, nullable=False),
    Column("season", Integer, nullable=False),
    Column("divisions", Integer, nullable=False),
    Column("promoted", Integer, nullable=False),
    Column("status", String, nullable=False),
    # When a process should next look for work. Null once the tournament is over.
    Column("due_at", UTCDateTime, index=True),
    Index(None, "series_id", "season", unique=True),
    Index(None, "public", "created_at", "id"),
    Index(None, "public", "status", "created_at", "id"),
    Index(None, "created_at", "id"),
)

tournament_players = Table(
    "tournament_players",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("user_id", ForeignKey("users.id"), nullable=False),
    Column("status", String, nullable=False),
    Column("division", Integer, nullable=False),
    Column("seed", Integer),
    Column("rank", Integer),
    Index(None, "user_id", "tournament_id", unique=True),
)

tournament_tables = Table(
    "tournament_tables",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("round", Integer, nullable=False),
    Column("players", JSON, nullable=False),
    Column("room_id", ForeignKey("rooms.id"), unique=True),
    Column("outcome", JSON(none_as_null=True)),
    Column("closes_at", UTCDateTime),
    Column("no_show_seat", Integer),
    Column("extra_seconds", Integer, nullable=False),
    Column("new_seats", JSON, nullable=False),
)

tournament_events = Table(
    "tournament_events",
    metadata,
    Column("tournament_id", ForeignKey("tournaments.id"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("facts", JSON, nullable=False),
    Column("created_at", UTCDateTime, nullable=False),
)
