"""The server plays the turns of bots, and of seats that resigned. Its moves are ordinary moves."""

import asyncio
import logging

from app.bots.bot import situation_of
from app.domain.ledger import Ledger
from app.domain.match import RESIGN, Match
from app.domain.room import Room
from app.services.commit import Decision, commit, seats_for_server
from app.services.site import Site

STAND_IN = "normal"

logger = logging.getLogger(__name__)


async def play_due_moves(site: Site, room_id: str) -> None:
    live = await site.rooms.get_current(room_id)
    while (ledger := live.ledger) is not None and (seats := seats_for_server(live.room, ledger)):
        seat, seq = seats[0], ledger.seq
        level = live.room.seats[seat].user.bot or STAND_IN
        # Thinking counts towards the pause that lets people follow.
        plan, _ = await asyncio.gather(_plan(site, live.room, level, ledger.match, seat), _pause(site))
        for number, move in enumerate(plan or (None,)):
            if number:
                await _pause(site)
            if not await _play(site, room_id, seat, seq + number, move):
                break


async def _pause(site: Site) -> None:
    await asyncio.sleep(site.settings.bot_pause_seconds)


async def _plan(site: Site, room: Room, level: str, match: Match, seat: int) -> tuple[str, ...]:
    """Empty if the bot failed."""
    try:
        seed = site.chance.getrandbits(64)
        return await site.thinkers.think(level, situation_of(match, seat), seed, _no_person_left(room, match))
    except Exception as fault:
        logger.error("The %s bot in room %s failed (%r); playing a plain move.", level, room.id, fault)
        return ()


async def _play(site: Site, room_id: str, seat: int, seq: int, move: str | None) -> bool:
    """False if the rest of the plan no longer holds: the game went on without it, or it was faulty."""
    as_planned = False

    def decide(room: Room, ledger: Ledger | None) -> Decision:
        nonlocal as_planned
        as_planned = False
        if ledger is None or ledger.seq != seq or seat not in ledger.match.to_move:
            return Decision()
        as_planned = move in ledger.match.legal_moves(seat)
        if move is not None and not as_planned:
            logger.error("A bot in room %s chose the illegal move %r; playing a plain move.", room_id, move)
        chosen = move if move and as_planned else _plain_move(room, ledger.match, seat)
        return Decision(ledger.play(seat, [chosen], site.chance))

    await commit(site, room_id, decide)
    return as_planned


def _plain_move(room: Room, match: Match, seat: int) -> str:
    # Plain moves bring no game nearer its end, so with no person left they could go on for ever.
    if seat not in match.resigned and _no_person_left(room, match):
        return RESIGN
    return match.game.plain_move(match.view(seat), match.legal_moves(seat))


def _no_person_left(room: Room, match: Match) -> bool:
    return len(room.bot_seats | match.resigned) == len(room.seats)
