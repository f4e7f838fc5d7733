"""Each seat's result in each finished game, for archives, statistics and the hall of fame."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, String, Table, false, text

from app.storage.tables.base import UTCDateTime, metadata

seat_results = Table(
    "seat_results",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # These columns are copies from the seat and its room, so that a player's sums need no join. As in `rated_seats`,
    # `user_id` has no foreign key.
    Column("user_id", String, nullable=False),
    Column("bot", String),
    Column("game", String, nullable=False),
    Column("edition", String, nullable=False),
    Column("seats", Integer, nullable=False),
    Column("public", Boolean, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("ended_at", UTCDateTime, nullable=False),
    # The rest is a `SeatResult`.
    Column("place", Integer, nullable=False),
    Column("forfeited", Boolean, nullable=False),
    Column("out_of_time", Boolean, nullable=False, server_default=false()),
    Column("score", Integer, nullable=False),
    Column("played_out", Boolean, nullable=False),
    Column("ranked", Boolean, nullable=False),
    Column("margin", Integer, nullable=False),
    Column("best_character", Integer, nullable=False),
    Column("sheet", JSON, nullable=False),
    Index(None, "user_id", "game", "ended_at"),
    *(
        Index(None, "game", "seats", category, postgresql_where=text("ranked"), sqlite_where=text("ranked = 1"))
        for category in ("score", "margin", "best_character")
    ),
)

# Games that ended before `seat_results` existed. A background job replays each, and deletes its row.
uncounted_games = Table(
    "uncounted_games",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
)
