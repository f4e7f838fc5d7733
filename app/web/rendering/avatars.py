"""Avatars: a player's initials on a colour of their own. A seat's colour is drawn only when the game starts."""

import re
import zlib
from typing import NamedTuple

from app.domain.room import Room

# The number of `.avatar` colours in pages.css.
COLOURS = 8


class Avatar(NamedTuple):
    initials: str
    colour: int


def avatars_of(room: Room) -> list[Avatar]:
    """A player has the same colour in every room, unless someone who sat down earlier has it."""
    avatars: list[Avatar] = []
    for seat in room.seats:
        own, taken = zlib.crc32(seat.user.id.encode()), {each.colour for each in avatars}
        colours = ((own + step) % COLOURS for step in range(COLOURS))
        initials = "".join(re.findall(r"\b\w", seat.user.name)[:2]).upper() or "?"
        avatars.append(Avatar(initials, next((each for each in colours if each not in taken), own % COLOURS)))
    return avatars
