"""User profiles, and exporting, erasing and merging a user's ratings and reports."""

from app.domain.errors import Reason, translatable
from app.domain.room import User
from app.services.errors import Forbidden, NotFound
from app.services.runtime.context import AppContext
from app.services.tokens import is_id
from app.storage.database import Connection
from app.storage.users import privacy, profiles, ratings, reports
from app.storage.users.profiles import Profile

__all__ = ["Profile", "erase", "export", "get", "get_public", "get_visible", "may_see", "merge_guest", "set_private"]


class ProfileReason(Reason):
    NO_SUCH_PERSON = translatable("There is no such player. Check that the link is complete.")
    NO_PROFILE = translatable("This player has no profile.")
    PRIVATE_PROFILE = translatable("This player keeps their profile private.")


async def get(ctx: AppContext, user_id: str) -> Profile:
    if is_id(user_id):
        async with ctx.database.read() as connection:
            if found := await profiles.load(connection, user_id):
                return found
    raise NotFound(ProfileReason.NO_SUCH_PERSON)


async def get_public(ctx: AppContext, user_id: str) -> Profile:
    found = await get(ctx, user_id)
    if not found.account or found.banned_at is not None:
        raise NotFound(ProfileReason.NO_PROFILE)
    return found


async def may_see(ctx: AppContext, viewer: User | None, user_id: str) -> bool:
    """Whether the viewer may see this player's games, statistics and presence."""
    async with ctx.database.read() as connection:
        return await privacy.is_visible_to(connection, viewer, user_id)


async def get_visible(ctx: AppContext, viewer: User | None, user_id: str) -> Profile:
    """Like `get_public`, but refuses a profile that is private to the viewer."""
    found = await get_public(ctx, user_id)
    if not await may_see(ctx, viewer, user_id):
        raise Forbidden(ProfileReason.PRIVATE_PROFILE)
    return found


async def set_private(ctx: AppContext, user: User, private: bool) -> None:
    async with ctx.database.write() as connection:
        await profiles.update_flags(connection, user.id, private=private)


async def export(connection: Connection, user_id: str) -> dict[str, object]:
    rated = [
        {
            "room": each.room_id,
            "game": each.game,
            "ended_at": each.ended_at.isoformat(),
            "place": each.place,
            "forfeited": each.forfeited,
            "rating": each.after and round(each.after.rating),
            "change": each.change,
        }
        for each in await ratings.history(connection, user_id, None, 0, None)
    ]
    made = [
        {
            "kind": each.subject.kind.value,
            "room": each.subject.room_id,
            "player": each.accused_name,
            "message": each.subject.message,
            "move": each.subject.move,
            "text": each.text,
            "created_at": each.created_at.isoformat(),
            "reply": each.reply or None,
        }
        for each in await reports.made_by(connection, user_id, None)
    ]
    return {"rated_games": rated, "reports": made}


async def erase(connection: Connection, user_id: str) -> None:
    """Erases the user's reports. Rated results stay, anonymised, because opponents' ratings depend on them."""
    await reports.erase(connection, user_id)


async def merge_guest(connection: Connection, guest_id: str, account_id: str) -> None:
    """Moves a guest's reports, and any mute by an admin, to the account that they signed in to."""
    await reports.merge_guest(connection, guest_id, account_id)
    both = [await profiles.load(connection, each) for each in (guest_id, account_id)]
    if mutes := [each.muted_until for each in both if each is not None and each.muted_until is not None]:
        await profiles.update_flags(connection, account_id, muted_until=max(mutes))
