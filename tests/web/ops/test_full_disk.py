from contextlib import ExitStack

import pytest

from tests.support.clients import assert_calm, client_for, notice, ok, order, problem, reach, seq_in, start_game
from tests.support.disks import small_disk
from tests.support.postgres import OWNER, temporary_postgres
from tests.support.server import Server


@pytest.fixture(params=["sqlite", "postgres"])
def on_a_small_disk(request, tmp_path):
    with ExitStack() as stack:
        if request.param == "sqlite":
            disk = stack.enter_context(small_disk(8))
            server = Server(tmp_path, data_dir=str(disk.inside))
            server.program[:0] = disk.enter
        else:
            disk = stack.enter_context(small_disk(100, OWNER))
            programs = request.getfixturevalue("postgres_programs")
            postgres = stack.enter_context(temporary_postgres(programs, disk.outside))
            server = Server(tmp_path, database_url=postgres.url("postgres"))
        yield stack.enter_context(server), disk


@pytest.mark.slow
def test_while_the_disk_is_full_a_move_is_told_to_try_again_and_afterwards_it_is_played(on_a_small_disk):
    def sail_or_undo(seq):
        return first.move(room, "sail 0 1", seq=seq) if seq % 2 else first.api("POST", f"{room}/undo", seq=seq)

    server, disk = on_a_small_disk
    with client_for(server.url) as http:
        room, first, second = start_game(http)
        with first.table(room) as table, second.live(room) as live:
            with disk.full():
                # The files have some room left in them.
                seq = next(seq for seq in range(1, 1000) if sail_or_undo(seq).status_code != 200)
                refusal = sail_or_undo(seq)
                assert problem(refusal) == (503, "database_away")
                assert "try again" in refusal.json()["detail"]
                order(table, seq, "sail 0 1" if seq % 2 else "undo")
                assert "try again" in notice(table)
                assert second.look(room)["seq"] == seq
            assert ok(sail_or_undo(seq))["seq"] == seq_in(reach(live, seq + 1)) == seq + 1
    assert_calm(server.output)
    assert "disk is full" in server.output or "No space left" in server.output
