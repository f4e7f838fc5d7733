"""How much one user or one room may hold at a time."""

from sqlalchemy.ext.asyncio import AsyncConnection

from app.domain.errors import Conflict
from app.domain.game_session import GameSession
from app.domain.room import User
from app.services.errors import CommonReason, TooMany
from app.services.runtime.context import AppContext
from app.storage import lists

OPEN_ROOMS_A_USER = 50
BOT_GAMES_A_USER = 50
CHANGES_A_GAME = 10_000


async def allow_open_room(site: AppContext, connection: AsyncConnection, user: User) -> None:
    if site.limits.enabled and await lists.count_open_rooms(connection, user.id) >= OPEN_ROOMS_A_USER:
        raise TooMany(CommonReason.TOO_MANY_ROOMS, most=OPEN_ROOMS_A_USER)


async def allow_game_with_bots(
    site: AppContext, connection: AsyncConnection, user: User, room_id: str | None = None
) -> None:
    if site.limits.enabled and await lists.count_games_with_bots(connection, user.id, room_id) >= BOT_GAMES_A_USER:
        raise TooMany(CommonReason.TOO_MANY_BOT_GAMES, most=BOT_GAMES_A_USER)


def allow_change(site: AppContext, ledger: GameSession | None) -> None:
    """Not asked of resigning or of the server's moves, so that a game at the limit can still end."""
    if site.limits.enabled and ledger is not None and ledger.seq >= CHANGES_A_GAME:
        raise Conflict(CommonReason.LOG_FULL, most=CHANGES_A_GAME)
