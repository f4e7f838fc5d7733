"""Scenes for the dashboard's tests."""

from sqlalchemy import update

from app.domain.room import User
from app.services.admin import audit
from app.services.admin.repairs import RepairRequest
from app.services.tokens import new_id
from app.storage.tables.gameplay import log
from app.storage.users import users
from tests.support.sites import look


async def member(site, name, admin=False):
    """An account without a password, whose hash would cost more than the test."""
    user = User(new_id(), name, account=True, admin=admin)
    async with site.database.write() as connection:
        await users.add(connection, user, site.now())
    return user


async def order(site, admin, table, reason="A complaint"):
    """By an admin who has seen the game as it is now."""
    return RepairRequest(admin, table.id, (await look(site, table)).seq, reason)


async def audited(site):
    """Oldest first."""
    return [each.deed for each in reversed((await audit.page(site, {})).items)]


async def damage(site, room_id, seq, **columns):
    async with site.database.write() as connection:
        await connection.execute(update(log).where(log.c.room_id == room_id, log.c.seq == seq).values(columns))
