"""Trying a decision again. Nothing is stored: the page sends all the moves that it has tried so far."""

import asyncio
import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from app.bots.bot import situation_of
from app.bots.review import ends_decision, expert_seeds, judge
from app.domain.errors import Conflict, Invalid
from app.domain.review import Verdict
from app.domain.room import Seat, Status
from app.domain.viewer import Viewer
from app.services.errors import Unavailable
from app.services.gameplay.history import Timeline
from app.services.reviews.games import ReviewReason
from app.services.runtime.context import AppContext
from app.services.runtime.rate_limits import Rate
from app.services.runtime.room_view import RoomView
from app.services.runtime.worker_pool import Priority

# Includes the wait for a worker process, and is shorter than the page's request timeout.
VERDICT_SECONDS = 15
# A try that gives away less than this is as good as the bot's own moves.
_MAX_COST_TO_PASS = 0.8

logger = logging.getLogger(__name__)


class Attempt(NamedTuple):
    # The seat's view before the decision.
    start: RoomView
    # Its view now. A complete attempt stops before its last click if that draws, so it shows no made-up draw.
    now: RoomView
    moves: tuple[str, ...]
    is_complete: bool


class Feedback(NamedTuple):
    verdict: Verdict
    is_good: bool


def attempt(timeline: Timeline, move: int, clicks: Sequence[Sequence[str]] = ()) -> Attempt:
    """Plays each click's moves in place of `move` and those after it, until the decision is complete."""
    session, seat = timeline.session_after(move - 1), timeline.seat_of_move(move)
    if seat not in session.match.to_move or seat in session.match.resigned:
        raise Conflict(ReviewReason.NOTHING_TO_PLAY)
    # The user plays this seat, even if a bot did, and shares no device with another.
    users = [replace(each.user, companion_of=None) for each in timeline.room.seats]
    users[seat] = replace(users[seat], bot=None)
    seats = tuple(map(Seat, users))
    room, viewer = replace(timeline.room, seats=seats, status=Status.PLAYING, rated=False), Viewer.at(seat)
    start, moves, is_complete = RoomView(room, session, viewer, past=True), list[str](), False
    for click in clicks:
        if is_complete:
            raise Invalid(ReviewReason.NOT_ONE_DECISION)
        for text in click:
            after, logged = session.play(seat, [text], random.Random(0))
            if after.match.resigned != session.match.resigned:
                raise Invalid(ReviewReason.NOT_ONE_DECISION)
            (played,) = logged.played
            moves.append(played.move)
            is_complete = ends_decision(session.match, played, after.match)
            session = session if played.drew else after
            if is_complete:
                break
    return Attempt(start, RoomView(room, session, viewer, past=is_complete), tuple(moves), is_complete)


async def outcome_of(ctx: AppContext, timeline: Timeline, move: int, moves: Sequence[str], address: str) -> Feedback:
    """Judges the moves exactly as a review would, had they been played."""
    ctx.limits.spend(Rate.VERDICTS_PER_IP, address)
    match, seat = timeline.session_after(move - 1).match, timeline.seat_of_move(move)
    situation, seeds = situation_of(match, seat), expert_seeds(match, seat, move - 1)
    try:
        async with asyncio.timeout(VERDICT_SECONDS):
            # It waits behind live games, but gets in between the pieces of a review.
            verdict = await ctx.bot_pool.run(Priority.UNATTENDED_TURN, judge, situation, moves, seeds)
    except Exception as error:
        logger.error("Judging a try at move %d of %s failed (%r).", move, timeline.room.id, error)
        raise Unavailable(ReviewReason.VERDICT_FAILED) from error
    return Feedback(verdict, verdict.cost < _MAX_COST_TO_PASS and verdict.grade is None)
