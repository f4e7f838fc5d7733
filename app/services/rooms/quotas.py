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
# A game's log is limited seat by seat, so that no player can use up what the others need to finish the game.
MAX_MOVES_PER_SEAT = 2_500
MAX_UNDOS_PER_SEAT = 1_000
MAX_LOG_ENTRIES_TO_REISSUE = 10_000


async def check_open_rooms(ctx: AppContext, connection: Connection, user: User) -> None:
    if ctx.limits.enabled and await room_lists.count_open_rooms(connection, user.id) >= MAX_OPEN_ROOMS_PER_USER:
        raise TooMany(CommonReason.TOO_MANY_ROOMS, most=MAX_OPEN_ROOMS_PER_USER)


async def check_bot_games(ctx: AppContext, connection: Connection, user: User, room_id: str | None = None) -> None:
    if (
        ctx.limits.enabled
        and await room_lists.count_games_with_bots(connection, user.id, room_id) >= MAX_BOT_GAMES_PER_USER
    ):
        raise TooMany(CommonReason.TOO_MANY_BOT_GAMES, most=MAX_BOT_GAMES_PER_USER)


def check_moves(ctx: AppContext, session: GameSession, seat: int) -> None:
    """Resigning and the server's moves skip this check, so that the game can still end."""
    if ctx.limits.enabled and session.move_counts[seat] >= MAX_MOVES_PER_SEAT:
        raise Conflict(CommonReason.LOG_FULL, most=MAX_MOVES_PER_SEAT)


def check_undos(ctx: AppContext, session: GameSession, seat: int) -> None:
    """Proposals count as undos. Answers to them need no limit, since each follows a proposal."""
    if ctx.limits.enabled and session.undo_counts[seat] >= MAX_UNDOS_PER_SEAT:
        raise Conflict(CommonReason.TOO_MANY_UNDOS, most=MAX_UNDOS_PER_SEAT)


def check_reissue(ctx: AppContext, session: GameSession | None) -> None:
    """A reissued link is logged under the seat that gets it, so it must not count against that seat."""
    if ctx.limits.enabled and session is not None and session.seq >= MAX_LOG_ENTRIES_TO_REISSUE:
        raise Conflict(CommonReason.TOO_LONG_TO_REISSUE, most=MAX_LOG_ENTRIES_TO_REISSUE)
