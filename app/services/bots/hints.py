"""Asking a bot for a hint."""

import asyncio
import logging
import random

from app.bots.bot import situation_of
from app.bots.review import expert_seeds
from app.domain.errors import OutOfTurn
from app.domain.history import all_moves
from app.domain.match import MatchReason
from app.domain.room import User
from app.services.errors import CommonReason, Forbidden, Unavailable
from app.services.gameplay.moves import MAX_MOVES_PER_REQUEST
from app.services.rooms.permissions import require_seat, require_started
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.runtime.worker_pool import Priority

HINT_LEVEL = "expert"
# Includes the wait for a worker process, and is shorter than the page's request timeout.
HINT_SECONDS = 15

logger = logging.getLogger(__name__)


async def hint(ctx: AppContext, user: User, room_id: str) -> tuple[RoomView, tuple[str, ...]]:
    """Returns the room's view and the strongest bot's moves. Allowed only with no other human in the game."""
    cached = await ctx.rooms.get_current(room_id)
    view, seat, session = cached.view(user), require_seat(cached.room, user), require_started(cached.session)
    if not view.is_solo or view.room.rated:
        raise Forbidden(CommonReason.NO_HINTS)
    if not view.my_turn:
        raise OutOfTurn(MatchReason.NOT_YOUR_TURN)
    ctx.limits.spend(Rate.HINTS_PER_USER, user.id)
    try:
        async with asyncio.timeout(HINT_SECONDS):
            # Seeded as a review is, so that asking twice gives the same advice, and following it is never a mistake.
            seed, *_ = expert_seeds(session.match, seat, len(all_moves(session.history)))
            plan = await ctx.bot_pool.think(HINT_LEVEL, situation_of(session.match, seat), seed, Priority.INTERACTIVE)
        # Play the moves on a discarded session, to check that the hint is legal.
        _, tried = session.play(seat, plan[:MAX_MOVES_PER_REQUEST], random.Random(0))
    except Exception as error:
        logger.error("The hint in room %s failed (%r).", room_id, error)
        raise Unavailable(CommonReason.HINT_FAILED) from error
    return view, tuple(played.move for played in tried.played)
