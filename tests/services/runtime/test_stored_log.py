import json

import pytest
from sqlalchemy import text

from app.domain import log_entries
from app.domain.clock import Clock, SeatClock
from app.services.gameplay import moves
from app.services.rooms import seat_links
from app.storage.gameplay.log_codec import decode_row, encode
from tests.support.sites import move, started_room


async def test_rows_are_stored_as_every_later_version_must_read_them(ctx):
    ctx.chance.choice = min
    room_id, (ada, ben) = table = await started_room(ctx)
    await move(ctx, table, 0, "SAIL  2 3")
    await moves.undo(ctx, ada, room_id, 2)
    await move(ctx, table, 0, "sail 0 1", "buy shop")
    await seat_links.reissue(ctx, ada, room_id, ben.id)
    await moves.resign(ctx, ben, room_id)
    async with ctx.database.read() as connection:
        rows = await connection.execute(text("SELECT seq, kind, seat, CAST(data AS TEXT) FROM log ORDER BY seq"))
    assert rows.all() == [
        (1, "start", None, '{"drew": ["palace-1"]}'),
        (2, "moves", 0, '{"moves": [{"move": "sail 2 3"}]}'),
        (3, "undo", 0, "{}"),
        (4, "moves", 0, '{"moves": [{"move": "sail 0 1"}, {"move": "buy shop", "drew": ["shop-blue"]}]}'),
        (5, "relink", 1, "{}"),
        (6, "moves", 1, '{"moves": [{"move": "resign"}]}'),
    ]


@pytest.mark.parametrize(
    ("change", "kind", "seat", "data"),
    [
        (
            log_entries.Moves(1, (log_entries.PlayedMove(1, "end"),), True),
            "moves",
            1,
            {"moves": [{"move": "end"}], "ordered": True},
        ),
        (log_entries.TimedOut(1), "timeout", 1, {}),
        (log_entries.Replaced(1), "replace", 1, {}),
        (log_entries.Returned(1), "return", 1, {}),
        (log_entries.TookHoliday(0, 3), "holiday", 0, {"days": 3}),
        (log_entries.Voted(0, log_entries.Motion.PAUSE, True), "vote", 0, {"motion": "pause", "carried": True}),
        (log_entries.Declined(0), "decline", 0, {}),
        (log_entries.Resumed(0), "resume", 0, {}),
        (log_entries.Closed(), "close", None, {}),
        (
            log_entries.Repair(log_entries.RepairKind.REWIND, "A slip", number=4),
            "repair",
            None,
            {"mend": "rewind", "reason": "A slip", "number": 4, "salvage": False},
        ),
    ],
)
def test_every_other_kind_of_row_and_the_clocks_keep_their_stored_form(change, kind, seat, data):
    clock = Clock(86_400, (SeatClock(turn=7, occasion="3", since=100.5, bank=60, holidays=4, back_at=90),), 200)
    stored = {"kind": kind, "seat": seat, "data": data, "clock": [86_400, [[7, "3", 100.5, 60, 4, 90]], 200]}
    assert json.loads(json.dumps(encode(change, clock))) == stored
    assert decode_row(**stored) == (change, clock)
