"""A guest signs in to an account that they have already, and brings their games along."""

from app.domain.room import User
from app.services.gathering.rooms import start_those_waiting_for
from app.services.notices import personal
from app.services.people import profiles, sessions
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.storage import belongings, rooms, users
from app.storage.admin import words


async def games_of(site: AppContext, guest: User) -> int:
    async with site.database.read() as connection:
        return await belongings.count_seats(connection, guest.id)


async def hand_over(site: AppContext, guest: User, account: User) -> None:
    """A seat stays with the guest where the account has another in the same game. With none left, the guest is gone."""
    async with site.database.write() as connection:
        room_ids = await rooms.outdate_rooms_of(connection, guest.id)
        await belongings.move_seats(connection, guest.id, account.id)
        await words.index_stored(connection, room_ids)
    await invalidate_rooms(site, room_ids)
    if not await games_of(site, guest):
        async with sessions.ending_sessions(site, guest.id) as connection:
            await belongings.move_relations(connection, guest.id, account.id)
            await personal.hand_over(connection, guest.id, account.id)
            await profiles.hand_over(connection, guest.id, account.id)
            await users.retire(connection, guest.id, site.now())
    await start_those_waiting_for(site, account)
