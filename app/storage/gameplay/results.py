"""Stores game results: in the statistics, in the players' archives and, for rated games, in the ratings."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.game_stats import PlayerMix, StatRow, length_stats
from app.domain.seat_results import SeatResult
from app.storage.database import Database
from app.storage.gameplay import game_stats
from app.storage.gameplay.game_stats import GameStats, StatsGroup
from app.storage.statistics import seat_results
from app.storage.statistics.seat_results import Ending
from app.storage.tables.gameplay import log
from app.storage.tables.users import rated_seats
from app.storage.users import rating_updates
from app.storage.users.rating_updates import RatedSeat


class StoredResult(NamedTuple):
    group: StatsGroup
    stats: Sequence[StatRow]
    player_mix: PlayerMix
    moves: int
    # The `seq` of the last move. Its time counts as the game's end, even when a rewind restores that end.
    last_seq: int
    seats: Sequence[SeatResult]
    # By seat; none if the game is not rated.
    rated_ids: tuple[str, ...]


class ResultChange(NamedTuple):
    room_id: str
    game: str
    # None if the game has no result, or has one no longer.
    result: StoredResult | None


async def write(database: Database, connection: AsyncConnection, changes: Sequence[ResultChange]) -> None:
    """Replaces these rooms' contributions to the statistics and ratings."""
    times = await _times(connection, changes)
    counted: dict[str, GameStats | None] = dict.fromkeys(each.room_id for each in changes)
    were_rated = set(await connection.scalars(select(rated_seats.c.room_id).where(rated_seats.c.room_id.in_(counted))))
    rated: defaultdict[str, dict[str, list[RatedSeat]]] = defaultdict(dict)
    for room_id, game, result in changes:
        if room_id in were_rated:
            rated[game][room_id] = []
        if result is not None:
            ended = times[room_id, result.last_seq]
            seconds = max(0, round((ended - times[room_id, 1]).total_seconds()))
            lengths = length_stats(result.player_mix, result.moves, seconds)
            counted[room_id] = GameStats(result.group, [*result.stats, *lengths])
            if result.rated_ids:
                rated[game][room_id] = _rated_seats(room_id, result, ended)
    await seat_results.replace(connection, _endings(changes, times))
    # Statistics first, then ratings by game name: one lock order for all processes prevents deadlocks.
    await game_stats.replace_results(database, connection, counted)
    for game, by_room in sorted(rated.items()):
        seats = [seat for table in by_room.values() for seat in table]
        await rating_updates.replace_results(database, connection, game, by_room, seats)


async def write_uncounted(connection: AsyncConnection, change: ResultChange) -> None:
    """Adds an older game to its players' archives. The site's statistics and the ratings have it already."""
    if await seat_results.claim_uncounted(connection, change.room_id):
        await seat_results.replace(connection, _endings([change], await _times(connection, [change])))


def _endings(changes: Sequence[ResultChange], times: dict[tuple[str, int], datetime]) -> dict[str, Ending | None]:
    return {room_id: result and Ending(times[room_id, result.last_seq], result.seats) for room_id, _, result in changes}


def _rated_seats(room_id: str, result: StoredResult, ended: datetime) -> list[RatedSeat]:
    return [
        RatedSeat(room_id, seat, user_id, ended, result.seats[seat].place, result.seats[seat].forfeited)
        for seat, user_id in enumerate(result.rated_ids)
    ]


async def _times(connection: AsyncConnection, changes: Sequence[ResultChange]) -> dict[tuple[str, int], datetime]:
    """Returns the times of each finished game's first row and last move, by room and `seq`."""
    ends = {each.room_id: each.result.last_seq for each in changes if each.result is not None}
    query = select(log.c.room_id, log.c.seq, log.c.created_at)
    rows = await connection.execute(query.where(log.c.room_id.in_(ends), log.c.seq.in_({1, *ends.values()})))
    return {(room_id, seq): at for room_id, seq, at in rows}
