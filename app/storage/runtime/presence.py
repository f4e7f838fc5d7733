"""Which sockets are open in which process. A process that stops renewing its row is forgotten, with its sockets."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Select, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.room import User
from app.storage.tables.runtime import presence, processes
from app.storage.tables.users import users

HEARTBEAT_TIMEOUT = timedelta(seconds=10)


class SocketRow(NamedTuple):
    number: int
    user_id: str | None
    room_id: str | None


_RENEW = update(processes).where(processes.c.id == bindparam("process_id"))
# Skipping what is locked, so that two processes which each think the other dead cannot deadlock.
_DEAD = select(processes.c.id).where(processes.c.alive_at < bindparam("since")).with_for_update(skip_locked=True)
_DELETE_DEAD = delete(processes).where(processes.c.id.in_(_DEAD.correlate(None)))
_COUNT = select(func.count()).select_from(processes)
_REMOVE = delete(presence).where(presence.c.process_id == bindparam("owner"), presence.c.number == bindparam("closed"))
_ELSEWHERE = (
    select(presence.c.room_id, users.c.id, users.c.name)
    .select_from(presence.outerjoin(users, users.c.id == presence.c.user_id))
    .where(presence.c.process_id != bindparam("besides"), presence.c.room_id.in_(bindparam("ids", expanding=True)))
)


async def register(connection: AsyncConnection, process_id: str, now: datetime) -> None:
    """Registers the process with no sockets, replacing any earlier registration."""
    await connection.execute(delete(processes).where(processes.c.id == process_id))
    await connection.execute(insert(processes), {"id": process_id, "alive_at": now})


async def renew(connection: AsyncConnection, process_id: str, now: datetime) -> bool:
    """Writes a heartbeat. Returns False if the process's row was deleted as dead."""
    return bool((await connection.execute(_RENEW, {"process_id": process_id, "alive_at": now})).rowcount)


async def delete_dead_processes(connection: AsyncConnection, now: datetime) -> int:
    """Deletes the processes whose heartbeat has timed out, and returns how many remain."""
    await connection.execute(_DELETE_DEAD, {"since": now - HEARTBEAT_TIMEOUT})
    return await connection.scalar(_COUNT) or 0


async def update_sockets(
    connection: AsyncConnection, process_id: str, opened: Sequence[SocketRow], closed: Sequence[int]
) -> None:
    if opened:
        await connection.execute(insert(presence), [{"process_id": process_id, **each._asdict()} for each in opened])
    if closed:
        await connection.execute(_REMOVE, [{"owner": process_id, "closed": number} for number in closed])


async def in_other_processes(
    connection: AsyncConnection, process_id: str, room_ids: Sequence[str]
) -> defaultdict[str, Counter[User | None]]:
    """By room, how many sockets each user has in the other processes; None stands for those without a name."""
    found: defaultdict[str, Counter[User | None]] = defaultdict(Counter)
    for room_id, user_id, name in await connection.execute(_ELSEWHERE, {"besides": process_id, "ids": room_ids}):
        found[room_id][user_id and User(user_id, name)] += 1
    return found


def user_ids(now: datetime) -> Select[str]:
    """A query for the users who have a socket in a process that is alive."""
    alive = processes.c.alive_at >= now - HEARTBEAT_TIMEOUT
    return select(presence.c.user_id).join_from(presence, processes).where(alive, presence.c.user_id.is_not(None))


async def count_users(connection: AsyncConnection, now: datetime) -> int:
    query = select(func.count(presence.c.user_id.distinct())).join_from(presence, processes)
    return await connection.scalar(query.where(processes.c.alive_at >= now - HEARTBEAT_TIMEOUT)) or 0
