"""Running sums over all finished games, so that reading them takes no longer as games pile up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import delete, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.game_stats import Measure, PlayerMix, StatRow, Sums
from app.storage.database import Database
from app.storage.tables.gameplay import balance, results

_KEY = [column.name for column in balance.primary_key]


class StatsGroup(NamedTuple):
    """Games that can be compared with each other."""

    game: str
    edition: str
    variant: str
    seats: int
    # Somebody resigned, or a bot held a person's seat at the end.
    forfeited: bool


class GameStats(NamedTuple):
    group: StatsGroup
    stats: Sequence[StatRow]


async def replace_results(
    database: Database, connection: AsyncConnection, by_room: Mapping[str, GameStats | None]
) -> None:
    """Subtracts these rooms' earlier statistics from the totals, and adds their new ones."""
    withdrawn = await connection.scalars(
        delete(results).where(results.c.room_id.in_(by_room)).returning(results.c.tallies)
    )
    added = {room_id: _flat(counted) for room_id, counted in by_room.items() if counted is not None}
    if added:
        await connection.execute(insert(results), [{"room_id": room, "tallies": flat} for room, flat in added.items()])
    signed = [*((-1, flat) for flat in withdrawn), *((1, flat) for flat in added.values())]
    if changes := _summed(signed):
        upsert = database.insert(balance)
        grown = {name: balance.c[name] + upsert.excluded[name] for name in Sums._fields}
        await connection.execute(upsert.on_conflict_do_update(index_elements=_KEY, set_=grown), changes)


async def count_by_group(connection: AsyncConnection) -> dict[StatsGroup, int]:
    """Returns the number of finished games in each group."""
    columns = [balance.c[name] for name in StatsGroup._fields]
    query = select(*columns, func.sum(balance.c.times)).where(balance.c.measure == Measure.MOVES).group_by(*columns)
    return {StatsGroup(*group): int(games) for *group, games in await connection.execute(query) if games}


async def totals(connection: AsyncConnection, equal: Mapping[str, object]) -> list[StatRow]:
    """Returns the statistics summed over the groups whose fields have the given values."""
    key = (balance.c.measure, balance.c.players, balance.c.item)
    query = select(*key, *(func.sum(balance.c[name]) for name in Sums._fields)).group_by(*key)
    rows = await connection.execute(query.where(*(balance.c[name] == value for name, value in equal.items())))
    return [
        StatRow(Measure(measure), PlayerMix(players), item, Sums(*map(int, sums)))
        for measure, players, item, *sums in rows
        if sums[0]
    ]


def _flat(counted: GameStats) -> list[Sequence[object]]:
    return [counted.group, *((measure, players, item, *sums) for measure, players, item, sums in counted.stats)]


def _summed(signed: Iterable[tuple[int, Sequence[Sequence[Any]]]]) -> list[dict[str, object]]:
    """Sums the changes, sorted by key so that all processes lock rows in one order and cannot deadlock."""
    changes: defaultdict[tuple[Any, ...], Sums] = defaultdict(Sums)
    for sign, (group, *rows) in signed:
        for measure, players, item, *sums in rows:
            key = (*group, measure, players, item)
            changes[key] = changes[key].plus(Sums(*(sign * each for each in sums)))
    return [dict(zip(_KEY, key, strict=True)) | sums._asdict() for key, sums in sorted(changes.items()) if any(sums)]
