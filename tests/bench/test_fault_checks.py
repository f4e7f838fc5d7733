"""The fault run's checks pass a sound game, and each fails on the damage that it is for."""

import pytest
from sqlalchemy import text

from app.bootstrap import build_context
from app.settings import Settings
from app.storage import schema
from bench.faults import checks
from bench.faults.observations import Move, Observations, SeenPosition
from tests.support.sites import Unshuffled, move, started_room


@pytest.fixture
async def game(tmp_path):
    ctx, observed = build_context(Settings(data_dir=tmp_path), chance=Unshuffled()), Observations()
    await schema.migrate(ctx.database)
    table = await started_room(ctx)
    for notation in ("sail 2 3", "recruit"):
        view = await move(ctx, table, 0, notation)
        seen = view.position()
        observed.sent.add(made := Move(table.id, view.seq, 0, notation))
        observed.answered.add(made)
        observed.positions.add(
            SeenPosition(table.id, view.seq, 0, seen.to_move, seen.scores, seen.money, (*seen.legal_moves,))
        )
        observed.reach(table.id, view.seq)

    async def verdict(damage="SELECT 1", client_at=3):
        async with ctx.database.write() as connection:
            await connection.execute(text(damage))
        stored = await checks.read_back(ctx.database, observed)
        late = checks.behind([(table.id, client_at)], stored.last_seqs)
        return [" ".join(found) for found in (checks.stored_exactly_once(observed, stored), stored.broken_logs, late)]

    yield verdict
    await ctx.close()


async def test_a_sound_game_passes_and_a_client_that_is_behind_does_not(game):
    assert await game() == ["", "", ""]
    assert "at seq 2 of 3" in (await game(client_at=2))[2]


@pytest.mark.parametrize(
    ("damage", "check", "finding"),
    [
        ("DELETE FROM log WHERE seq = 3", 0, "was answered or shown, and is not stored"),
        (
            "INSERT INTO log SELECT room_id, 4, kind, seat, data, clock, created_at FROM log WHERE seq = 2",
            0,
            "was not sent for that seq",
        ),
        ("UPDATE log SET data = replace(data, 'sail 2 3', 'sail 0 1') WHERE seq = 2", 0, "otherwise than it replays"),
        ("UPDATE log SET seat = 1 WHERE seq = 2", 1, "not your turn"),
        ("DELETE FROM log WHERE seq = 2", 1, "row 2 is missing"),
        ("UPDATE rooms SET to_move = '[1]'", 1, "does not follow"),
    ],
)
async def test_damage_is_found(game, damage, check, finding):
    assert finding in (await game(damage))[check]
