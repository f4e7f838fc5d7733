"""What finished games add up to: ratings and the balance. All of it follows from the logs."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String, Table

from app.storage.tables.base import metadata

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
