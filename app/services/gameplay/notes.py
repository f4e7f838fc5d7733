"""A seat's private notes on its game."""

import hashlib
from typing import NamedTuple

from app.domain.errors import Conflict, Reason, translatable
from app.domain.room import User
from app.services.rooms.permissions import require_seat
from app.services.runtime.context import AppContext
from app.services.runtime.room_view import RoomView
from app.services.text import clean_text
from app.storage.gameplay import notes

MAX_NOTE_LENGTH = 4000


class NotesReason(Reason):
    NOTES_CHANGED = translatable("Your notes were changed on another device. Choose which to keep.")


class Notes(NamedTuple):
    text: str

    @property
    def version(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()[:16]


async def read(ctx: AppContext, view: RoomView) -> str:
    if view.my_seat is None:
        return ""
    async with ctx.database.read() as connection:
        return await notes.load(connection, view.room.id, view.room.seats[view.my_seat].user.id)


async def write(ctx: AppContext, user: User, room_id: str, text: str, version: str = "") -> Notes:
    """With a `version`, replaces only the notes of that version, so that nothing is overwritten unseen."""
    room = (await ctx.rooms.get_current(room_id)).room
    owner = room.seats[require_seat(room, user)].user
    new = Notes(clean_text(text, MAX_NOTE_LENGTH))
    async with ctx.database.write() as connection:
        old = Notes(await notes.lock(ctx.database, connection, room_id, owner.id))
        if version and version != old.version and new != old:
            raise Conflict(NotesReason.NOTES_CHANGED)
        await notes.save(connection, room_id, owner.id, new.text)
    return new
