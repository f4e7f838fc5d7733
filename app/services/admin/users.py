"""User administration: search, rename, mute, ban and the admin role."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from app.domain.errors import Conflict, Invalid, Reason, translatable
from app.domain.room import User
from app.services import params
from app.services.admin import audit
from app.services.admin.roles import RoleReason
from app.services.errors import Forbidden
from app.services.gameplay import stand_ins
from app.services.runtime import disconnects
from app.services.runtime.context import AppContext
from app.services.runtime.invalidation import invalidate_rooms
from app.services.text import MAX_PLAYER_NAME_LENGTH, clean_player_name, clean_text
from app.services.tokens import is_id
from app.services.tournaments import entries
from app.services.users import alerts, devices, guests, profiles
from app.services.users.errors import AccountReason
from app.storage.database import Connection
from app.storage.gameplay import chat
from app.storage.gameplay.chat import UserMessage
from app.storage.users import devices as device_store
from app.storage.users import members, ratings, reports, user_data
from app.storage.users import profiles as profile_store
from app.storage.users.name_keys import name_key
from app.storage.users.profiles import Profile, UserGroup
from app.storage.users.reports import Report

__all__ = ["Profile", "UserGroup"]


USERS_PER_PAGE = 50
MAX_MUTE_HOURS = 24 * 365
_LATEST_SHOWN = 20


class UserAdminReason(Reason):
    PERSON_DELETED = translatable("This account has been deleted.")
    BAD_MUTE = translatable("A mute lasts from 1 to {most} hours.")
    NOT_MUTED = translatable("This player is not muted.")
    ALREADY_BANNED = translatable("This player is banned already.")
    NOT_BANNED = translatable("This player is not banned.")
    ADMIN_NOT_BANNED = translatable("An admin cannot be banned. Take the role away first.")
    ADMIN_NEEDS_ACCOUNT = translatable("Only an account that is not banned can be an admin.")
    ALREADY_ADMIN = translatable("This player is an admin already.")
    NO_ADMIN = translatable("This player is not an admin.")


class UserAction(audit.AuditAction):
    PLAYER_RENAMED = translatable("Renamed a player from “{old}” to “{new}”")
    MUTED = translatable("Muted a player for {hours} h")
    UNMUTED = translatable("Unmuted a player")
    BANNED = translatable("Banned a player")
    UNBANNED = translatable("Lifted a ban")
    ROLE_GRANTED = translatable("Granted the admin role")
    ROLE_TAKEN = translatable("Took the admin role away")
    RESET_LINK_MADE = translatable("Made a link to reset a password")


class UserDetails(NamedTuple):
    profile: Profile
    ratings: dict[str, float]
    # The user's latest messages, and the latest reports about the user.
    messages: list[UserMessage]
    reports: list[Report]
    relations: members.RelationCounts


async def find(ctx: AppContext, query: str, group: str, after_id: str = "") -> tuple[list[Profile], bool]:
    """Finds users by id or name prefix. Returns a page, and whether more follow."""
    user_group = UserGroup(params.parse_choice("group", group, tuple(UserGroup)) or UserGroup.ALL)
    after = params.parse_id("after", after_id)
    query = clean_text(" ".join(query.split()), MAX_PLAYER_NAME_LENGTH)
    async with ctx.database.read() as connection:
        if is_id(query) and (profile := await profile_store.load(connection, query)):
            return [profile], False
        found = await profile_store.find(connection, name_key(query), user_group, ctx.now(), after, USERS_PER_PAGE + 1)
    return found[:USERS_PER_PAGE], len(found) > USERS_PER_PAGE


async def player_id_of(ctx: AppContext, user_id: str) -> str:
    """An action on a device that only borrows a seat is meant for that seat's player."""
    return (await devices.player_of(ctx, (await profiles.get(ctx, user_id)).user)).id


async def details(ctx: AppContext, user_id: str) -> UserDetails:
    profile = await profiles.get(ctx, user_id)
    async with ctx.database.read() as connection:
        return UserDetails(
            profile,
            await ratings.by_game(connection, user_id),
            await chat.posted_by(connection, user_id, _LATEST_SHOWN),
            await reports.about(connection, user_id, _LATEST_SHOWN),
            await members.relation_counts(connection, user_id),
        )


async def rename(ctx: AppContext, admin: User, user_id: str, name: str, reason: str) -> None:
    name, reason = clean_player_name(name), audit.clean_reason(reason)
    user_id = await player_id_of(ctx, user_id)
    profile = await profiles.get(ctx, user_id)

    async def write_audit(connection: Connection) -> None:
        await _lock_profile(connection, user_id)
        await audit.record(
            ctx,
            connection,
            admin,
            UserAction.PLAYER_RENAMED,
            user_id=user_id,
            reason=reason,
            old=profile.name,
            new=name,
        )
        if name != profile.name:
            await alerts.tell_of_rename(ctx, connection, profile.user)

    # A guest's unchanged name still replaces those that they have in single rooms.
    if name != profile.name or await _has_seat_names(ctx, user_id):
        await guests.store_name(ctx, replace(profile.user, name=name), write_audit)
        ctx.transports.outbox_changed.set()


async def _has_seat_names(ctx: AppContext, user_id: str) -> bool:
    async with ctx.database.read() as connection:
        return await user_data.has_seat_names(connection, user_id)


async def mute(ctx: AppContext, admin: User, user_id: str, hours: int, reason: str) -> None:
    """Stops the user from writing in any chat. A muted user can still play."""
    reason = audit.clean_reason(reason)
    if not 1 <= hours <= MAX_MUTE_HOURS:
        raise Invalid(UserAdminReason.BAD_MUTE, most=MAX_MUTE_HOURS)
    user_id = await player_id_of(ctx, user_id)
    async with _locked_transaction(ctx, user_id) as (connection, _):
        await profile_store.update_flags(connection, user_id, muted_until=ctx.now() + timedelta(hours=hours))
        await audit.record(ctx, connection, admin, UserAction.MUTED, user_id=user_id, reason=reason, hours=hours)


async def unmute(ctx: AppContext, admin: User, user_id: str) -> None:
    async with _locked_transaction(ctx, user_id) as (connection, profile):
        if not profile.is_muted(ctx.now()):
            raise Conflict(UserAdminReason.NOT_MUTED)
        await profile_store.update_flags(connection, user_id, muted_until=None)
        await audit.record(ctx, connection, admin, UserAction.UNMUTED, user_id=user_id)


async def ban(ctx: AppContext, admin: User, user_id: str, reason: str) -> None:
    reason, user_id = audit.clean_reason(reason), await player_id_of(ctx, user_id)
    async with _locked_transaction(ctx, user_id, disconnect=True) as (connection, profile):
        if not profile.can_be_banned:
            raise Conflict(UserAdminReason.ADMIN_NOT_BANNED)
        if profile.banned_at is None:
            await profile_store.update_flags(connection, user_id, banned_at=ctx.now())
            await audit.record(ctx, connection, admin, UserAction.BANNED, user_id=user_id, reason=reason)
        device_ids = await device_store.of_player(connection, user_id)
        await device_store.ban_with(connection, device_ids, user_id, ctx.now())
        # Revoke the seat links, or the user could return to a seat as a new guest.
        room_ids = await user_data.revoke_seat_links(connection, user_id)
    for device_id in device_ids:
        await disconnects.close_sockets(ctx, device_id)
    await invalidate_rooms(ctx, room_ids)
    # This runs for an already banned user too, in case the first attempt was interrupted here.
    await stand_ins.replace_banned_user(ctx, profile.user, admin)
    await entries.recheck_tournaments_of(ctx, user_id)
    if profile.banned_at is not None:
        raise Conflict(UserAdminReason.ALREADY_BANNED)


async def unban(ctx: AppContext, admin: User, user_id: str) -> None:
    """Lifts the ban. The user can then reclaim their seats from the bots."""
    async with _locked_transaction(ctx, user_id) as (connection, profile):
        if profile.banned_at is None:
            raise Conflict(UserAdminReason.NOT_BANNED)
        await profile_store.update_flags(connection, user_id, banned_at=None, banned_with=None)
        await device_store.unban_with(connection, user_id)
        await audit.record(ctx, connection, admin, UserAction.UNBANNED, user_id=user_id)


async def set_admin(ctx: AppContext, admin: User, user_id: str, wanted: bool, reason: str) -> None:
    reason = audit.clean_reason(reason)
    await profiles.get(ctx, user_id)
    async with ctx.database.write() if wanted else disconnects.disconnecting(ctx, user_id) as connection:
        admins = await profile_store.lock_admins(connection)
        profile = await _lock_profile(connection, user_id)
        if admin.id not in admins:
            raise Forbidden(RoleReason.NOT_ADMIN)
        if profile.admin == wanted:
            raise Conflict(UserAdminReason.ALREADY_ADMIN if wanted else UserAdminReason.NO_ADMIN)
        if wanted and not profile.can_be_admin:
            raise Conflict(UserAdminReason.ADMIN_NEEDS_ACCOUNT)
        if not wanted and admins == {user_id}:
            raise Conflict(AccountReason.LAST_ADMIN)
        await profile_store.update_flags(connection, user_id, admin=wanted)
        action = UserAction.ROLE_GRANTED if wanted else UserAction.ROLE_TAKEN
        await audit.record(ctx, connection, admin, action, user_id=user_id, reason=reason)


@asynccontextmanager
async def _locked_transaction(
    ctx: AppContext, user_id: str, disconnect: bool = False
) -> AsyncIterator[tuple[Connection, Profile]]:
    await profiles.get(ctx, user_id)
    async with disconnects.disconnecting(ctx, user_id) if disconnect else ctx.database.write() as connection:
        yield connection, await _lock_profile(connection, user_id)


async def _lock_profile(connection: Connection, user_id: str) -> Profile:
    profile = await profile_store.lock(connection, user_id)
    if profile is None or profile.deleted:
        raise Conflict(UserAdminReason.PERSON_DELETED)
    return profile
