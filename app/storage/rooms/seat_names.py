"""The names at a table. A guest may have another name in one room, and no two seats share one."""

from dataclasses import replace
from itertools import count

from sqlalchemy import case, func

from app.domain.room import DELETED, Seat
from app.storage.tables.rooms import members
from app.storage.tables.users import users
from app.storage.users.name_keys import MAX_PLAYER_NAME_LENGTH, name_key

_IS_GUEST = users.c.account_key.is_(None) & users.c.deleted_at.is_(None)
SEAT_NAME = func.coalesce(case((_IS_GUEST, members.c.seat_name)), users.c.name)


def with_distinct_names(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Numbers a name that looks like an earlier one: Anna, Anna 2. An account always keeps its name."""
    keys = [name_key(seat.user.name) for seat in seats]
    if len(set(keys)) == len(keys):
        return seats
    named, taken, seen = list(seats), set(keys), set()
    for number in sorted(range(len(seats)), key=lambda each: not seats[each].user.account):
        user = seats[number].user
        if keys[number] in seen and user.name != DELETED:
            numbered = (f"{user.name[: MAX_PLAYER_NAME_LENGTH - 2].rstrip()} {suffix}" for suffix in count(2))
            name = next(each for each in numbered if name_key(each) not in taken)
            taken.add(name_key(name))
            named[number] = replace(seats[number], user=replace(user, name=name))
        seen.add(keys[number])
    return tuple(named)
