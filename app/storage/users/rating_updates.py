"""Keeps ratings consistent with the results of rated games, applied in the order in which the games ended.

Adding or withdrawing a result marks that game's ratings as stale from that moment. Each transaction rates a bounded
number of games, so a new result is rated in its own transaction, and an old one that changes holds up no move.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.rating import Skill, after_game
from app.storage.database import Database
from app.storage.tables.users import ladders, rated_seats, ratings, users

BATCH_SIZE = 400

_seats = rated_seats.c
_RERATE = update(rated_seats).where(_seats.room_id == bindparam("room"), _seats.seat == bindparam("number"))


class RatedSeat(NamedTuple):
    room_id: str
    seat: int
    user_id: str
    ended_at: datetime
    place: int
    forfeited: bool


async def replace_results(
    database: Database, connection: AsyncConnection, game: str, room_ids: Collection[str], seats: Sequence[RatedSeat]
) -> None:
    """Replaces these rooms' rated results with `seats`, and recalculates the ratings."""
    stale_from = await _lock(database, connection, game)
    withdraw = delete(rated_seats).where(_seats.room_id.in_(room_ids)).returning(_seats.user_id, _seats.ended_at)
    withdrawn = (await connection.execute(withdraw)).all()
    if seats:
        await connection.execute(insert(rated_seats), [{"game": game, **each._asdict()} for each in seats])
    if withdrawn:
        await _store_current_ratings(connection, game, {each.user_id for each in withdrawn})
    moments = [stale_from, *(each.ended_at for each in seats), *(each.ended_at for each in withdrawn)]
    await _rate_from(connection, game, min(filter(None, moments), default=None))


async def stale_games(connection: AsyncConnection) -> Sequence[str]:
    return (await connection.scalars(select(ladders.c.game).where(ladders.c.stale_from.is_not(None)))).all()


async def recalculate(database: Database, connection: AsyncConnection, game: str) -> None:
    await _rate_from(connection, game, await _lock(database, connection, game))


async def _lock(database: Database, connection: AsyncConnection, game: str) -> datetime | None:
    """Locks the game's ratings until the transaction ends, and returns the time from which they are stale."""
    upsert = database.insert(ladders).values(game=game)
    locking = upsert.on_conflict_do_update(index_elements=["game"], set_={"stale_from": ladders.c.stale_from})
    stale_from: datetime | None = await connection.scalar(locking.returning(ladders.c.stale_from))
    return stale_from


async def _rate_from(connection: AsyncConnection, game: str, first: datetime | None) -> None:
    if first is None:
        return
    due = (_seats.game == game) & (_seats.ended_at >= first)
    # End the batch between two end times, never between the seats of one game.
    ends = select(_seats.ended_at).where(due).order_by(_seats.ended_at).offset(BATCH_SIZE).limit(1)
    rest_from = None
    if (last := await connection.scalar(ends)) is not None:
        rest_from = await connection.scalar(select(func.min(_seats.ended_at)).where(due, _seats.ended_at > last))
        due &= _seats.ended_at <= last
    in_order = select(rated_seats).where(due).order_by(_seats.ended_at, _seats.room_id, _seats.seat)
    rows = (await connection.execute(in_order)).all()
    skills = await _latest(connection, game, {row.user_id for row in rows}, _seats.ended_at < first)
    changes, changed = [], set()
    for _, group in groupby(rows, key=lambda row: row.room_id):
        table = list(group)
        before = [skills.get(row.user_id, Skill()) for row in table]
        if [row.before for row in table] == [list(each) for each in before]:
            after = [Skill(*row.after) for row in table]
        else:
            after = after_game(before, [row.place for row in table], {row.seat for row in table if row.forfeited})
            for row, old, new in zip(table, before, after, strict=True):
                changes.append({"room": row.room_id, "number": row.seat, "before": old, "after": new})
                changed.add(row.user_id)
        skills.update(zip([row.user_id for row in table], after, strict=True))
    if changes:
        await connection.execute(_RERATE, changes)
        await _store_current_ratings(connection, game, changed)
    await connection.execute(update(ladders).where(ladders.c.game == game).values(stale_from=rest_from))


async def _latest(
    connection: AsyncConnection, game: str, user_ids: Collection[str], among: ColumnElement[bool]
) -> dict[str, Skill]:
    """Returns each user's latest skill, with one index lookup per user however many games they have."""
    theirs = select(_seats.after).where(_seats.user_id == users.c.id, _seats.game == game, among)
    newest = theirs.order_by(_seats.ended_at.desc(), _seats.room_id.desc()).limit(1).scalar_subquery()
    rows = await connection.execute(select(users.c.id, newest).where(users.c.id.in_(user_ids)))
    return {user_id: Skill(*after) for user_id, after in rows if after is not None}


async def _store_current_ratings(connection: AsyncConnection, game: str, user_ids: Collection[str]) -> None:
    skills = await _latest(connection, game, user_ids, _seats.after.is_not(None))
    await connection.execute(delete(ratings).where(ratings.c.game == game, ratings.c.user_id.in_(user_ids)))
    rows = [
        {"user_id": user_id, "game": game, "rating": skill.rating, "games": skill.games, "wins": skill.wins}
        for user_id, skill in skills.items()
    ]
    if rows:
        await connection.execute(insert(ratings), rows)
