"""Scenes for the dashboard's tests."""

from sqlalchemy import update

from app.domain.room import User
from app.services.admin import audit
from app.services.admin.repairs import RepairRequest
from app.services.tokens import new_id
from app.storage.tables.gameplay import log
from app.storage.users import users
from tests.support.sites import look


async def member(ctx, name, admin=False):
    """An account without a password, whose hash would cost more than the test."""
    user = User(new_id(), name, account=True, admin=admin)
    async with ctx.database.write() as connection:
        await users.add(connection, user, ctx.now())
    return user


async def order(ctx, admin, table, reason="A complaint"):
    """By an admin who has seen the game as it is now."""
    return RepairRequest(admin, table.id, (await look(ctx, table)).seq, reason)


async def audited(ctx):
    """Oldest first."""
    return [each.entry for each in reversed((await audit.page(ctx, {})).items)]


async def damage(ctx, room_id, seq, **columns):
    async with ctx.database.write() as connection:
        await connection.execute(update(log).where(log.c.room_id == room_id, log.c.seq == seq).values(columns))
