"""Exporting and deleting a user's personal data."""

from app.domain.errors import Conflict
from app.domain.room import User
from app.services.gameplay import stand_ins
from app.services.notifications import personal_data
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.tournaments import entries
from app.services.users import accounts, devices, profiles, sessions
from app.services.users.errors import AccountReason
from app.storage.database import Connection
from app.storage.rooms import rooms
from app.storage.users import companions, credentials, user_data, users
from app.storage.users import devices as device_store
from app.storage.users import export as export_store
from app.storage.users import profiles as profile_store

FORMAT = 1


async def export(ctx: AppContext, user: User) -> dict[str, object]:
    """Returns the user's data, without hashes, tokens or game secrets."""
    async with ctx.database.read() as connection:
        return {
            "format": FORMAT,
            "exported_at": ctx.now(),
            **await export_store.user_rows(connection, user.id),
            **await profiles.export(connection, user.id),
            "tournaments": await entries.export(connection, user.id),
            "notices": await personal_data.export(connection, user.id),
        }


async def delete(ctx: AppContext, user: User, password: str, address: str) -> None:
    """Deletes a user and resigns their games. Seats and moves stay, anonymised, so that opponents' games are intact."""
    await devices.refuse_device(ctx, user)
    if user.account:
        await accounts.require_password(ctx, user, password, address)
    async with ctx.database.read() as connection:
        await _refuse_last_admin(connection, user)
        seated_by_user = await companions.of_user(connection, user.id)
        device_ids = [
            each for player in (user, *seated_by_user) for each in await device_store.of_player(connection, player.id)
        ]
    # The player's devices have their name, and may have their address.
    for device_id in device_ids:
        await _erase(ctx, User(device_id, user.name))
    # Resign first: if a later step fails the user can retry, and no game waits for a deleted user.
    await stand_ins.resign_everywhere(ctx, user)
    for companion in seated_by_user:
        await _erase(ctx, companion)
    await _erase(ctx, user)
    # Another device may have taken a seat meanwhile.
    await stand_ins.resign_everywhere(ctx, user)
    await entries.recheck_tournaments_of(ctx, user.id)


async def forget_device(ctx: AppContext, user: User) -> None:
    """Deletes a device that only borrows seats. The seats' players stay as they are."""
    if not (await devices.borrowing_of(ctx, user)).is_device:
        raise Conflict(AccountReason.NOT_BORROWING)
    await _erase(ctx, user)


async def _erase(ctx: AppContext, user: User) -> None:
    async with sessions.revoking_all_access(ctx, user.id) as connection:
        await _refuse_last_admin(connection, user)
        await users.anonymize(connection, user.id, ctx.now())
        room_ids = await rooms.bump_versions_for_user(connection, user.id)
        await credentials.remove_password(connection, user.id)
        # Erase notifications first: the queued invitations are found through rows that `user_data.erase` deletes.
        await personal_data.erase(connection, user.id)
        await user_data.erase(connection, user.id)
        await profiles.erase(connection, user.id)
    await invalidate_rooms(ctx, room_ids)


async def _refuse_last_admin(connection: Connection, user: User) -> None:
    if user.admin and await profile_store.lock_admins(connection) == {user.id}:
        raise Conflict(AccountReason.LAST_ADMIN)
