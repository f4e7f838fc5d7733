"""What a device may do for the player whose seat it borrows by a private link.

It plays that seat, and writes under the player's name. It cannot change or delete the player, since a host can make a
link to another player's seat. What happens to the player reaches the device: a new name, a ban or deletion.
"""

from typing import NamedTuple

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.runtime.context import AppContext
from app.services.users.errors import AccountReason
from app.storage.users import devices


class Borrowing(NamedTuple):
    # The players whose seats the user borrows.
    owners: list[User]
    # Whether the user is nothing but such a device: a guest without a seat of their own.
    is_device: bool


async def borrowing_of(ctx: AppContext, user: User | None) -> Borrowing:
    if user is None:
        return Borrowing([], False)
    async with ctx.database.read() as connection:
        owners = await devices.seat_owners(connection, user.id)
        return Borrowing(owners, bool(owners) and await devices.is_seatless_guest(connection, user.id))


async def refuse_device(ctx: AppContext, user: User) -> None:
    """For an action that the user would take to reach the player, but that would change only this device."""
    borrowing = await borrowing_of(ctx, user)
    if borrowing.is_device:
        raise Conflict(AccountReason.SEAT_BORROWED, name=borrowing.owners[0].name)


async def player_of(ctx: AppContext, user: User) -> User:
    """The player behind a device. Any other user, and a device that players share, stands for itself."""
    owners, is_device = await borrowing_of(ctx, user)
    return owners[0] if is_device and len(owners) == 1 else user
