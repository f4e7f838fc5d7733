"""A guest signs in to an account that they have already, and brings their games along."""

from app.domain.room import User
from app.services.notifications import personal_data
from app.services.rooms.room_setup import start_rooms_waiting_for
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.users import alerts, profiles, sessions
from app.storage.rooms import rooms, search_index
from app.storage.tournaments import players as tournament_players
from app.storage.users import alerts as alert_store
from app.storage.users import blocks, user_data, users


async def count_games(ctx: AppContext, guest: User) -> int:
    async with ctx.database.read() as connection:
        return await user_data.count_seats(connection, guest.id)


async def merge_guest(ctx: AppContext, guest: User, account: User) -> None:
    """Moves the guest's seats to the account, except in games where it has another.

    A guest left with none is deleted.
    """
    await alerts.offer_guest_address(ctx, guest, account)
    async with ctx.database.write() as connection:
        room_ids = await rooms.bump_versions_for_user(connection, guest.id)
        await user_data.move_seats(connection, guest.id, account.id)
        await tournament_players.move(connection, guest.id, account.id)
        await search_index.reindex_rooms(connection, room_ids)
    await invalidate_rooms(ctx, room_ids)
    if not await count_games(ctx, guest):
        async with sessions.ending_sessions(ctx, guest.id) as connection:
            await user_data.move_relations(connection, guest.id, account.id)
            await blocks.end_follows(connection, account.id)
            await personal_data.merge_guest(connection, guest.id, account.id)
            await profiles.merge_guest(connection, guest.id, account.id)
            await alert_store.remove(connection, guest.id, *alerts.AlertKind)
            await users.anonymize(connection, guest.id, ctx.now())
    await start_rooms_waiting_for(ctx, account)
