"""A game in which Ada and Cy share a device."""

from dataclasses import replace

from app.services.gameplay import moves
from app.services.rooms import companions, room_setup, viewing
from tests.support.sites import look, open_room


async def shared_room(ctx, online=0, start=True, **choices):
    """Ada has the first seat and Cy the last. The `online` players between them have their own devices."""
    table = await open_room(ctx, 1 + online, seats=2 + online, **choices)
    await companions.add(ctx, table.users[0], table.id, "Cy")
    if start:
        await room_setup.start(ctx, table.users[0], table.id)
    return table


async def lift(ctx, table, seat):
    """Gives Ada as her requests arrive after this seat has lifted the curtain."""
    return replace(table.users[0], lift=await viewing.lift_curtain(ctx, table.users[0], table.id, seat))


async def play(ctx, table, user, *texts):
    for text in texts:
        view = await moves.play(ctx, user, table.id, (await look(ctx, table)).seq, [text])
    return view
