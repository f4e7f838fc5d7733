"""Checks the admin role. It is read from the database on each request, so revoking it takes effect at once."""

from app.domain.errors import Reason, translatable
from app.domain.room import User
from app.services.errors import Forbidden
from app.services.runtime.context import AppContext
from app.services.users.errors import NotAdmitted
from app.storage.users import users


class RoleReason(Reason):
    ADMIN_SIGN_IN = translatable("The dashboard is for admins. Please sign in first.")
    NOT_ADMIN = translatable("Only an admin can do that.")


async def require_admin(ctx: AppContext, user: User | None) -> User:
    if user is None:
        raise NotAdmitted(RoleReason.ADMIN_SIGN_IN)
    async with ctx.database.read() as connection:
        if not await users.is_admin(connection, user.id):
            raise Forbidden(RoleReason.NOT_ADMIN)
    return user
