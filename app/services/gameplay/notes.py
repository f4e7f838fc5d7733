"""A seat's private notes on its game."""

from app.domain.room import User
from app.services.rooms.permissions import require_seat
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.text import clean_text
from app.storage.gameplay import notes

MAX_NOTE_LENGTH = 4000


async def read(ctx: AppContext, view: RoomView) -> str:
    if view.my_seat is None:
        return ""
    async with ctx.database.read() as connection:
        return await notes.load(connection, view.room.id, view.room.seats[view.my_seat].user.id)


async def write(ctx: AppContext, user: User, room_id: str, text: str) -> None:
    room = (await ctx.rooms.get_current(room_id)).room
    owner = room.seats[require_seat(room, user)].user
    text = clean_text(text, MAX_NOTE_LENGTH)
    async with ctx.database.write() as connection:
        await notes.save(ctx.database, connection, room_id, owner.id, text)
