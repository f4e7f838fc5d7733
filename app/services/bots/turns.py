"""Plays ordinary moves for bots, for absent or timed-out players, and by standing orders."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from app.bots.bot import situation_of
from app.bots.review import expert_seeds
from app.domain.errors import Refusal
from app.domain.game_session import GameSession
from app.domain.history import all_moves
from app.domain.match import RESIGN, Match, normalize_move
from app.domain.room import Room
from app.domain.seat_control import seat_control_of
from app.services.gameplay import standing_orders
from app.services.runtime.commit import RoomChange, commit
from app.services.runtime.context import AppContext
from app.services.runtime.worker_pool import Priority

STAND_IN_LEVEL = "normal"

logger = logging.getLogger(__name__)


async def play_due_moves(ctx: AppContext, room_id: str) -> None:
    cached = await ctx.rooms.get_current(room_id)
    while (session := cached.session) is not None:
        if seats := seat_control_of(cached.room, session).server_to_move:
            await _play_for(ctx, cached.room, session, seats[0])
        elif not await standing_orders.play_due_order(ctx, cached.room, session):
            return


async def _play_for(ctx: AppContext, room: Room, session: GameSession, seat: int) -> None:
    level = room.seats[seat].user.bot or STAND_IN_LEVEL
    # Thinking time counts towards the pause that lets humans follow the moves.
    plan, _ = await asyncio.gather(_plan(ctx, room, level, session, seat), _pause(ctx))
    for number, moves in enumerate(_group_moves(plan) or [()]):
        if number:
            await _pause(ctx)
        if not await _play(ctx, room.id, seat, session.seq + number, *moves):
            break


def _group_moves(plan: Sequence[str]) -> list[tuple[str, ...]]:
    """Groups consecutive moves with the same verb and piece into one commit, as a player's click would."""
    return [tuple(moves) for _, moves in groupby(plan, lambda move: move.split()[:2])]


async def _pause(ctx: AppContext) -> None:
    await asyncio.sleep(ctx.settings.bot_pause_seconds)


async def _plan(ctx: AppContext, room: Room, level: str, session: GameSession, seat: int) -> tuple[str, ...]:
    """Returns the bot's moves, or none if the bot failed."""
    try:
        match, seed = session.match, _seed(ctx, level, session, seat)
        priority = Priority.UNATTENDED_TURN if _no_human_left(room, match) else Priority.TURN
        return await ctx.bot_pool.think(level, situation_of(match, seat), seed, priority)
    except Exception as error:
        logger.error("The %s bot in room %s failed (%r); playing a plain move.", level, room.id, error)
        return ()


def _seed(ctx: AppContext, level: str, session: GameSession, seat: int) -> int:
    if level == "expert":
        return ctx.chance.choice(expert_seeds(session.match, seat, len(all_moves(session.history))))
    return ctx.chance.getrandbits(64)


async def _play(ctx: AppContext, room_id: str, seat: int, seq: int, *moves: str) -> bool:
    """Returns False if the rest of the plan must be dropped: the game has moved on, or a move was illegal."""
    as_planned = False

    def decide(room: Room, session: GameSession | None) -> RoomChange:
        nonlocal as_planned
        as_planned = False
        if session is None or session.seq != seq or seat not in seat_control_of(room, session).server_to_move:
            return RoomChange()
        if moves and RESIGN not in map(normalize_move, moves):
            with suppress(Refusal):
                logged = session.play(seat, moves, ctx.chance)
                as_planned = True
                return RoomChange(logged)
        if moves:
            # Do not log the move: it may be a sealed bid.
            logger.error("A bot in room %s chose an illegal move; playing a plain move.", room_id)
        return RoomChange(session.play(seat, [_plain_move(room, session.match, seat)], ctx.chance))

    await commit(ctx, room_id, decide)
    return as_planned


def _plain_move(room: Room, match: Match, seat: int) -> str:
    # Plain moves bring no game nearer its end, so with no human left they could go on for ever.
    if seat not in match.resigned and _no_human_left(room, match):
        return RESIGN
    return match.game.plain_move(match.view(seat), match.legal_moves(seat))


def _no_human_left(room: Room, match: Match) -> bool:
    return len(room.bot_seats | match.resigned) == len(room.seats)
