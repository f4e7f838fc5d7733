"""Account management for `murano admin`. Its audit entries have no admin name."""

from app.domain.room import User
from app.services import text
from app.services.admin import audit
from app.services.admin.users import UserAction
from app.services.errors import NotFound
from app.services.runtime.context import AppContext
from app.services.users import accounts, password_resets
from app.services.users.errors import AccountReason
from app.storage.users import users


async def create_admin(ctx: AppContext, name: str, password: str) -> User:
    async with accounts.creating_account(ctx, name, password, admin=True) as (connection, admin):
        await audit.record(ctx, connection, None, UserAction.ROLE_GRANTED, user_id=admin.id)
    return admin


async def reset_link(ctx: AppContext, name: str) -> str:
    """Creates a password reset link and returns its path."""
    async with ctx.database.write() as connection:
        user = await users.by_account_key(connection, text.lookup_key(name))
        if user is None:
            raise NotFound(AccountReason.NO_SUCH_ACCOUNT, name=name[:60])
        await audit.record(ctx, connection, None, UserAction.RESET_LINK_MADE, user_id=user.id)
        return await password_resets.add_link(ctx, connection, user, password_resets.CLI_LINK_LIFETIME)
