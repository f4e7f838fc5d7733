"""Authorises and audits an admin's access to a game's secrets. Every access goes through here first."""

from datetime import timedelta

from app.domain.errors import Reason, translatable
from app.domain.room import User
from app.services.admin import audit
from app.services.admin.game_replay import ReplayedGame
from app.services.errors import Forbidden
from app.services.runtime.context import AppContext
from app.storage.admin import audit as audit_store

# Stepping through a game or following it live adds one audit entry per window.
AUDIT_WINDOW = timedelta(minutes=5)


class SecretAccessReason(Reason):
    OWN_GAME_SECRETS = translatable(
        "You have a seat in this game, so its secrets are closed to you until it is finished."
    )


class SecretAccessAction(audit.AuditAction):
    SAW_SEAT = translatable("Looked at the secrets of seat {seat}")
    SAW_ALL = translatable("Looked at all secrets")
    VERIFIED = translatable("Verified a game")
    DOWNLOADED_RECORD = translatable("Downloaded a record")


def is_denied(replayed: ReplayedGame, admin: User) -> bool:
    """A seated admin may see secrets only in a finished game, because an abandoned or damaged one may resume."""
    return replayed.room.seat_of(admin.id) is not None and not replayed.is_finished


async def authorize(
    ctx: AppContext,
    admin: User,
    replayed: ReplayedGame,
    action: SecretAccessAction,
    continuing: bool = False,
    **facts: int,
) -> None:
    if is_denied(replayed, admin):
        raise Forbidden(SecretAccessReason.OWN_GAME_SECRETS)
    room_id = replayed.room.id
    if continuing:
        async with ctx.database.read() as connection:
            last = await audit_store.latest(connection, admin.id, room_id, [action.code])
        if last is not None and last.facts == facts and ctx.now() - last.created_at < AUDIT_WINDOW:
            return
    seen = replayed.room.seats[facts["seat"] - 1].user if action is SecretAccessAction.SAW_SEAT else None
    seen_id = seen.id if seen and not seen.bot else None
    async with ctx.database.write() as connection:
        await audit.record(ctx, connection, admin, action, room_id=room_id, user_id=seen_id, reason="", **facts)


async def were_seen_by(ctx: AppContext, user: User, room_id: str) -> bool:
    async with ctx.database.read() as connection:
        return (
            await audit_store.latest(connection, user.id, room_id, [action.code for action in SecretAccessAction])
            is not None
        )
