"""Rate forfeits again

A seat left to a bot now comes before those that resigned, and a forfeit never raises a rating. This corrects the stored
places, and marks the ratings as stale from the first game that either rule changes. The server then recalculates them.
"""

from collections import Counter
from datetime import datetime

import sqlalchemy as sa
from alembic import op

revision = "v2"
down_revision = "v1"

rooms = sa.table("rooms", sa.column("id"), sa.column("resigned", sa.JSON))
ladders = sa.table("ladders", sa.column("game"), sa.column("stale_from", sa.DateTime(timezone=True)))
rated_seats = sa.table(
    "rated_seats",
    sa.column("room_id"),
    sa.column("seat"),
    sa.column("game"),
    sa.column("ended_at", sa.DateTime(timezone=True)),
    sa.column("place"),
    sa.column("forfeited", sa.Boolean),
    sa.column("before", sa.JSON),
    sa.column("after", sa.JSON),
)


def upgrade() -> None:
    connection = op.get_bind()
    query = sa.select(rated_seats, rooms.c.resigned).join(rooms, rooms.c.id == rated_seats.c.room_id)
    forfeits = connection.execute(query.where(rated_seats.c.forfeited)).all()
    forfeits_by_room = Counter(row.room_id for row in forfeits)
    stale_from: dict[str, datetime] = {}
    for row in forfeits:
        # Every forfeit had the last place, which is the number of seats.
        place = seats = row.place
        if row.seat not in row.resigned:
            place = 1 if forfeits_by_room[row.room_id] == seats else seats - len(row.resigned)
        if place != row.place or _rose(row.before, row.after):
            seat = (rated_seats.c.room_id == row.room_id) & (rated_seats.c.seat == row.seat)
            # A game is rated again only if its players' earlier ratings differ from the stored ones.
            connection.execute(rated_seats.update().where(seat).values(place=place, before=sa.null()))
            stale_from[row.game] = min(row.ended_at, stale_from.get(row.game, row.ended_at))
    for game, moment in stale_from.items():
        later = ladders.c.stale_from.is_(None) | (ladders.c.stale_from > moment)
        connection.execute(ladders.update().where(ladders.c.game == game, later).values(stale_from=moment))


def _rose(before: list[float] | None, after: list[float] | None) -> bool:
    """Each starts with mu and sigma, and is None while the game waits to be rated."""
    return before is not None and after is not None and after[0] - 3 * after[1] > before[0] - 3 * before[1]
