"""Setting a scene through the services."""

import asyncio
import random
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import event

from app.services.bots import seating
from app.services.gameplay import moves as move_service
from app.services.rooms import joining, room_setup, seat_links, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.tokens import new_token
from app.services.users import guests

PATIENCE = 30


class Unshuffled(random.Random):
    """Seats stay in the order of joining."""

    def sample(self, population, k):
        return list(population)[:k]


def later(seconds):
    """A clock that runs so far ahead."""
    return lambda: datetime.now(UTC) + timedelta(seconds=seconds)


class Table(NamedTuple):
    id: str
    # In the order of their seats; the first is the host.
    users: list


async def guest(ctx, name="Guest"):
    return await guests.create_guest(ctx, name, new_token(), "127.0.0.1")


async def open_room(ctx, seated=2, seats=None, game="murano", **choices):
    users = [await guest(ctx, name) for name in ("Ada", "Ben", "Cy", "Di")[:seated]]
    view = await room_setup.create(ctx, users[0], RoomChoices(game, seats or max(seated, 2), **choices))
    for user in users[1:]:
        await joining.join(ctx, user, view.room.id)
    return Table(view.room.id, users)


async def started_room(ctx, seated=2, **choices):
    table = await open_room(ctx, seated, **choices)
    await room_setup.start(ctx, table.users[0], table.id)
    return table


async def room_with_bots(ctx, *levels):
    """Started, with one person, who moves first."""
    table = await open_room(ctx, 1, seats=1 + len(levels))
    for level in levels:
        await seating.add(ctx, table.users[0], table.id, level)
    await room_setup.start(ctx, table.users[0], table.id)
    return table


async def other_device(ctx, table, seat):
    phone = await guest(ctx, table.users[seat].name)
    await seat_links.follow(ctx, phone, table.id, await seat_links.issue(ctx, table.users[seat], table.id))
    return phone


async def look(ctx, table, seat=None):
    return await viewing.get_view(ctx, None if seat is None else table.users[seat], table.id)


async def move(ctx, table, seat, *moves):
    return await move_service.play(ctx, table.users[seat], table.id, (await look(ctx, table)).seq, moves)


async def outcomes(*attempts):
    """Runs them at once, and gives each one's refusal code or "ok", sorted."""
    results = await asyncio.gather(*attempts, return_exceptions=True)
    for result in results:
        if isinstance(result, BaseException) and not hasattr(result, "reason"):
            raise result
    return sorted(result.reason.code if isinstance(result, BaseException) else "ok" for result in results)


async def until(live, condition):
    """Watches a room in memory, as a socket does, until a spectator's view of it fits."""
    changed = asyncio.Event()
    with live.watched_by(None, changed):
        async with asyncio.timeout(PATIENCE):
            while not condition(live.view(None)):
                await changed.wait()
                changed.clear()
    return live.view(None)


@contextmanager
def statements(ctx):
    """A list of the SQL that is run meanwhile."""
    run, engine = [], ctx.database.engine.sync_engine

    def note(_connection, _cursor, statement, *_):
        run.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    try:
        yield run
    finally:
        event.remove(engine, "before_cursor_execute", note)
