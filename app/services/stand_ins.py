"""The server plays the turns of seats that resigned. Its moves are ordinary moves."""

import asyncio
import logging

from app.domain.ledger import Ledger
from app.domain.room import Room
from app.services.commit import Decision, commit, summary_of
from app.services.errors import StorageDown
from app.services.site import Site

# Slow enough for people to follow.
PAUSE_SECONDS = 0.3

logger = logging.getLogger(__name__)


async def play_due_moves(site: Site, room_id: str, pause: float = PAUSE_SECONDS) -> None:
    def decide(_: Room, ledger: Ledger | None) -> Decision:
        if ledger is None or not summary_of(ledger).server_to_move:
            return Decision()
        match = ledger.match
        seat = min(match.resigned.intersection(match.to_move))
        move = match.game.plain_move(match.view(seat), match.legal_moves(seat))
        return Decision(ledger.play(seat, [move], site.chance))

    while True:
        await asyncio.sleep(pause)
        ledger = (await commit(site, room_id, decide)).ledger
        if ledger is None or not summary_of(ledger).server_to_move:
            return


async def run(site: Site) -> None:
    """A turn that fails here stays marked in its room's row, so the next sweep brings it back."""
    busy: set[str] = set()

    async def play(room_id: str) -> None:
        try:
            await play_due_moves(site, room_id)
        except StorageDown:
            pass
        except Exception:
            logger.exception("The stand-in in room %s failed", room_id)
        finally:
            busy.discard(room_id)

    async with asyncio.TaskGroup() as tasks:
        while True:
            room_id = await site.server_turns.get()
            if room_id not in busy:
                busy.add(room_id)
                tasks.create_task(play(room_id))
