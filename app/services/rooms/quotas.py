"""How much one user or one room may hold at a time."""

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import User
from app.services.errors import CommonReason, TooMany
from app.services.runtime.context import AppContext
from app.storage.database import Connection
from app.storage.rooms import room_lists

MAX_OPEN_ROOMS_PER_USER = 50
MAX_BOT_GAMES_PER_USER = 50
MAX_LOG_ENTRIES_PER_GAME = 10_000


async def check_open_rooms(ctx: AppContext, connection: Connection, user: User) -> None:
    if ctx.limits.enabled and await room_lists.count_open_rooms(connection, user.id) >= MAX_OPEN_ROOMS_PER_USER:
        raise TooMany(CommonReason.TOO_MANY_ROOMS, most=MAX_OPEN_ROOMS_PER_USER)


async def check_bot_games(ctx: AppContext, connection: Connection, user: User, room_id: str | None = None) -> None:
    if (
        ctx.limits.enabled
        and await room_lists.count_games_with_bots(connection, user.id, room_id) >= MAX_BOT_GAMES_PER_USER
    ):
        raise TooMany(CommonReason.TOO_MANY_BOT_GAMES, most=MAX_BOT_GAMES_PER_USER)


def check_log_length(ctx: AppContext, session: GameSession | None) -> None:
    """Refuses a game whose log is full. Resigning and server moves skip this check, so that it can still end."""
    if ctx.limits.enabled and session is not None and session.seq >= MAX_LOG_ENTRIES_PER_GAME:
        raise Conflict(CommonReason.LOG_FULL, most=MAX_LOG_ENTRIES_PER_GAME)
