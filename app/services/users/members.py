"""Finding players, seeing who is online, following and blocking."""

from collections.abc import Collection
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.room import User
from app.services.errors import Forbidden, NotFound
from app.services.gameplay import chat
from app.services.params import page_offset
from app.services.rooms import invitations
from app.services.runtime.context import AppContext
from app.services.text import MAX_PLAYER_NAME_LENGTH, clean_text
from app.services.tokens import is_id
from app.services.users import devices, profiles
from app.services.users.profiles import ProfileReason
from app.storage.users import blocks, members
from app.storage.users import profiles as profile_store
from app.storage.users.members import Group, Member, Visibility
from app.storage.users.name_keys import name_key

__all__ = ["Group", "Member"]

MEMBERS_PER_PAGE = 50
MAX_FOLLOWED = 500
MAX_BLOCKED = 1000


class MemberReason(Reason):
    ACCOUNT_NEEDED = translatable("Create an account to follow players, challenge them and save terms.")
    NOT_YOURSELF = translatable("That is you. Choose another player.")
    CANNOT_FOLLOW = translatable("You cannot follow this player.")
    TOO_MANY_FOLLOWED = translatable("You can follow at most {most} players. Unfollow someone first.")
    TOO_MANY_BLOCKED = translatable("You can block at most {most} players. Unblock someone first.")


class MemberPage(NamedTuple):
    members: list[Member]
    has_more: bool


def require_account(user: User) -> None:
    if not user.account:
        raise Forbidden(MemberReason.ACCOUNT_NEEDED)


async def find(
    ctx: AppContext, viewer: User | None, query: str = "", group: Group = Group.ALL, page: int = 1
) -> MemberPage:
    """Finds accounts by any part of their name, whatever its case and accents."""
    key = name_key(clean_text(" ".join(query.split()), MAX_PLAYER_NAME_LENGTH))
    offset = page_offset(page, MEMBERS_PER_PAGE)
    async with ctx.database.read() as connection:
        found = await members.find(connection, _visibility(ctx, viewer), key, group, offset, MEMBERS_PER_PAGE + 1)
    return MemberPage(found[:MEMBERS_PER_PAGE], len(found) > MEMBERS_PER_PAGE)


async def get(ctx: AppContext, viewer: User | None, user_id: str) -> Member:
    if found := await get_several(ctx, viewer, [user_id]):
        return found[0]
    await profiles.get(ctx, user_id)
    raise NotFound(ProfileReason.NO_PROFILE)


async def get_several(ctx: AppContext, viewer: User | None, user_ids: Collection[str]) -> list[Member]:
    """Leaves out the ids that name no account, and those beyond a page."""
    wanted = [each for each in user_ids if is_id(each)][:MEMBERS_PER_PAGE]
    async with ctx.database.read() as connection:
        return await members.load(connection, _visibility(ctx, viewer), wanted)


async def count_online(ctx: AppContext, viewer: User | None) -> int:
    async with ctx.database.read() as connection:
        return await members.count_online(connection, _visibility(ctx, viewer))


async def follow(ctx: AppContext, user: User, other_id: str) -> None:
    require_account(user)
    other = await get(ctx, user, other_id)
    if other_id == user.id:
        raise Invalid(MemberReason.NOT_YOURSELF)
    if other.followed:
        return
    async with ctx.database.write() as connection:
        # `block` locks the blocker's row, so no follow outlasts a block that either makes at the same moment.
        for each in sorted((user.id, other_id)):
            await profile_store.lock(connection, each)
        if not other.visible or other.blocked or await blocks.keeps_out(connection, other_id, [user.id]):
            raise Forbidden(MemberReason.CANNOT_FOLLOW)
        if (await members.relation_counts(connection, user.id)).following >= MAX_FOLLOWED:
            raise Conflict(MemberReason.TOO_MANY_FOLLOWED, most=MAX_FOLLOWED)
        await members.follow(ctx.database, connection, user.id, other_id)


async def unfollow(ctx: AppContext, user: User, other_id: str) -> None:
    if is_id(other_id):
        async with ctx.database.write() as connection:
            await members.unfollow(connection, user.id, other_id)


async def block(ctx: AppContext, user: User, other_id: str) -> None:
    """Blocks an account or a guest. For a device that borrows a seat, it blocks that seat's player."""
    other = await devices.player_of(ctx, (await profiles.get(ctx, other_id)).user)
    if other.id == user.id:
        raise Invalid(MemberReason.NOT_YOURSELF)
    async with ctx.database.write() as connection:
        await profile_store.lock(connection, user.id)
        await blocks.add(ctx.database, connection, user.id, other.id)
        if await blocks.count(connection, user.id) > MAX_BLOCKED:
            raise Conflict(MemberReason.TOO_MANY_BLOCKED, most=MAX_BLOCKED)
    ctx.publish_lobby_change()


async def block_author(ctx: AppContext, user: User, room_id: str, number: int) -> None:
    room = (await ctx.rooms.get_current(room_id)).room
    await block(ctx, user, (await chat.message_of_another_user(ctx, user, room, number)).author.id)


async def block_inviter(ctx: AppContext, user: User, room_id: str) -> None:
    """Declines an invitation, and blocks whoever sent it."""
    if inviter_id := await invitations.decline(ctx, user, room_id):
        await block(ctx, user, inviter_id)


async def unblock(ctx: AppContext, user: User, other_id: str) -> None:
    if is_id(other_id):
        async with ctx.database.write() as connection:
            await blocks.remove(connection, user.id, other_id)


async def blocked_by(ctx: AppContext, user: User) -> list[User]:
    async with ctx.database.read() as connection:
        return await blocks.made_by(connection, user.id)


def _visibility(ctx: AppContext, viewer: User | None) -> Visibility:
    if ctx.database.multiprocess:
        return Visibility(viewer, ctx.now(), None)
    return Visibility(viewer, ctx.now(), list({each.user_id for each in ctx.connections.open if each.user_id}))
