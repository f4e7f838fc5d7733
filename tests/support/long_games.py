"""Games of any length, in which nobody builds anything."""

import json
import random
from itertools import islice

from sqlalchemy import insert

from app.domain.catalogue import game_for, new_setup
from app.domain.game_session import GameSession
from app.domain.history import all_moves
from app.domain.record import Record
from app.services.gameplay.records import file_of
from app.storage.gameplay.log import LogAppend, log_row
from app.storage.tables.gameplay import log

_IDLE_VERBS = ("sail", "pass", "gold", "end")


def _idle_changes(session, undo_share=0.0):
    chance = random.Random(0)
    while True:
        seat = session.match.to_move[0]
        if session.can_undo(seat) and chance.random() < undo_share:
            session, change = session.undo(seat)
        else:
            idle = [move for move in session.match.legal_moves(seat) if move.startswith(_IDLE_VERBS)]
            actions = [move for move in idle if not move.startswith("sail")]
            session, change = session.play(seat, [chance.choice(actions or idle)], chance)
        yield session, change


def long_record(moves, edition=None):
    setup = new_setup("murano", 2, edition=edition)
    start, _ = GameSession.start(game_for(setup), setup, random.Random(0))
    session, _ = next(islice(_idle_changes(start), moves - 1, None))
    record = Record(setup, ("Ada", "Ben"), session.setup_draws, tuple(all_moves(session.history)))
    return json.dumps(file_of(record).model_dump(exclude_none=True)).encode()


async def lengthen(ctx, room_id, rows):
    """Adds moves and undos straight to the log, until it has so many rows."""
    session = (await ctx.rooms.get_current(room_id)).session
    changes = islice(_idle_changes(session, undo_share=0.3), rows - session.seq)
    added = [log_row(LogAppend(room_id, after.seq, change, ctx.now())) for after, change in changes]
    async with ctx.database.write() as connection:
        await connection.execute(insert(log), added)
