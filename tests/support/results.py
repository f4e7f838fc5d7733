"""Short games with a chosen winner, and mending them afterwards."""

from app.domain.catalogue import game_for
from app.domain.log_entries import Repair, RepairKind
from app.domain.log_replay import replay_log
from app.services.rooms import joining, room_setup
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime.commit import RoomChange, commit
from app.storage.gameplay import log
from tests.support.admin import member
from tests.support.sites import Table, look, move


async def players(ctx, *names, admin=False):
    return [await member(ctx, name, admin) for name in names]


async def seated(ctx, people, game="auction", **choices):
    view = await room_setup.create(ctx, people[0], RoomChoices(game, len(people), **{"rated": True} | choices))
    for user in people[1:]:
        await joining.join(ctx, user, view.room.id)
    await room_setup.start(ctx, people[0], view.room.id)
    return Table(view.room.id, list(people))


async def win(ctx, table, *buyers, but_last_move=False):
    """Plays the auction from its start. Each round's lot goes to the given seat; one seat gets both."""
    moves = []
    for buyer in (buyers * 2)[:2]:
        moves += [(seat, f"bid {int(seat == buyer)}") for seat in range(len(table.users))]
        moves.append(((buyer + 1) % len(table.users), "yield"))
    for seat, text in moves[:-1] if but_last_move else moves:
        await move(ctx, table, seat, text)
    return table


async def won(ctx, people, *buyers, **choices):
    return await win(ctx, await seated(ctx, people, **choices), *buyers)


async def repair(ctx, table, mend, to=None):
    """Gives the `seq` before it, to which a rewind would take it back."""
    view = await look(ctx, table)
    async with ctx.database.read() as connection:
        rows = await log.since(connection, table.id, 0)
    target = to and list(replay_log(game_for(view.room.setup), view.room.setup, rows))[to - 1]
    await commit(ctx, table.id, lambda _, session: RoomChange(session.repair(Repair(mend, "Test", number=to), target)))
    return view.seq


async def rewind(ctx, table, to=1):
    return await repair(ctx, table, RepairKind.REWIND, to)


async def note(ctx, table, what):
    await commit(ctx, table.id, lambda _, session: RoomChange(session.add_event(what)))
