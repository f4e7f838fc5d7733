"""What finished games add up to: ratings and the balance. All of it follows from the logs."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, String, Table

from app.storage.tables.base import UTCDateTime, metadata

results = Table(
    "results",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    # What it added to the balance, to be taken off again if the game is reopened.
    Column("tallies", JSON, nullable=False),
)

balance = Table(
    "balance",
    metadata,
    Column("game", String, primary_key=True),
    Column("edition", String, primary_key=True),
    Column("variant", String, primary_key=True),
    Column("seats", Integer, primary_key=True, autoincrement=False),
    Column("forfeited", Boolean, primary_key=True),
    Column("measure", String, primary_key=True),
    Column("players", String, primary_key=True),
    Column("item", String, primary_key=True),
    Column("times", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    Column("scored", BigInteger, nullable=False),
    Column("win_parts", BigInteger, nullable=False),
)

# Users have no foreign key here: its lock, taken after the room's, could deadlock a move with a change of name.
rated_seats = Table(
    "rated_seats",
    metadata,
    Column("room_id", ForeignKey("rooms.id"), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("user_id", String, nullable=False),
    Column("game", String, nullable=False),
    Column("ended_at", UTCDateTime, nullable=False),
    Column("place", Integer, nullable=False),
    Column("forfeited", Boolean, nullable=False),
    # The player's standing before and after the game; null until the ladder has got here.
    Column("before", JSON(none_as_null=True)),
    Column("after", JSON(none_as_null=True)),
    Index(None, "game", "ended_at"),
    Index(None, "user_id", "game", "ended_at", "room_id"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("user_id", String, primary_key=True),
    Column("game", String, primary_key=True),
    Column("rating", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Index(None, "game", "rating"),
)

# One row a game, which is locked by whoever changes its ratings.
ladders = Table(
    "ladders",
    metadata,
    Column("game", String, primary_key=True),
    # The games that ended from then on have to be rated again.
    Column("stale_from", UTCDateTime),
)
