from contextlib import ExitStack

from app.domain.log_entries import Motion
from app.services.bots import seating
from app.services.errors import TooMany
from app.services.gameplay import moves, votes
from app.services.rooms import lobby, quotas, rematch, room_setup, seat_links
from app.services.rooms.room_setup import RoomChoices
from app.services.runtime import rate_limits
from app.services.runtime.rate_limits import Rate, RateLimits
from tests.support.refusals import refused
from tests.support.sites import look, move, open_room, room_with_bots, started_room


def test_a_caller_past_a_rate_waits_for_the_next_window_and_others_do_not():
    now = 0
    counted = RateLimits(True, clock=lambda: now)
    for now in (0, 600):
        for _ in range(100):
            counted.spend(Rate.ROOMS_PER_USER, "ada")
        now += 590
        with refused("too_fast", TooMany) as caught:
            counted.spend(Rate.ROOMS_PER_USER, "ada")
        assert caught.value.facts == {"seconds": 10}
        counted.spend(Rate.ROOMS_PER_USER, "ben")


def test_closed_sockets_make_room_for_new_ones():
    counted = RateLimits(True)
    for _ in range(2):
        with ExitStack() as sockets:
            for _ in range(rate_limits.MAX_SOCKETS_PER_IP):
                sockets.enter_context(counted.socket("home"))
            sockets.enter_context(counted.socket("elsewhere"))
            with refused("too_many_sockets") as caught:
                sockets.enter_context(counted.socket("home"))
            assert "200" in str(caught.value)


def test_a_full_process_names_its_own_limit(monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_SOCKETS_PER_PROCESS", 1)
    counted = RateLimits(True)
    with counted.socket("home"), refused("server_full") as caught, counted.socket("elsewhere"):
        pass
    assert caught.value.facts == {"most": 1}


async def test_only_rooms_that_have_not_started_count_against_a_player(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_OPEN_ROOMS_PER_USER", 1)
    room_id, (ada, _) = await open_room(ctx)
    with refused("too_many_rooms"):
        await room_setup.create(ctx, ada, RoomChoices("murano", 2))
    await room_setup.start(ctx, ada, room_id)
    assert (await room_setup.create(ctx, ada, RoomChoices("murano", 2))).is_host


async def test_a_rematch_counts_as_a_new_room(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_OPEN_ROOMS_PER_USER", 1)
    table = await started_room(ctx)
    await moves.resign(ctx, table.users[0], table.id)
    await room_setup.create(ctx, table.users[0], RoomChoices("murano", 2))
    with refused("too_many_rooms"):
        await rematch.request(ctx, table.users[0], table.id)
    assert (await look(ctx, table)).room.rematch_id is None


async def test_running_games_with_bots_are_capped_resigned_or_not_and_a_refusal_leaves_nothing(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_BOT_GAMES_PER_USER", 1)
    finished, (ada,) = await room_with_bots(ctx, "easy")
    await moves.resign(ctx, ada, finished)
    running, waiting = [(await room_setup.create(ctx, ada, RoomChoices("murano", 3))).room.id for _ in range(2)]
    for room_id in (running, running, waiting):
        await seating.add(ctx, ada, room_id, "easy")
    await room_setup.start(ctx, ada, running)
    await moves.resign(ctx, ada, running)
    for attempt in (
        room_setup.start(ctx, ada, waiting),
        seating.start_against(ctx, ada, "murano", "easy"),
        rematch.request(ctx, ada, finished),
    ):
        with refused("too_many_bot_games"):
            await attempt
    assert [each.room.status for each in await lobby.own_rooms(ctx, ada)] == ["open", "playing", "finished"]


async def test_a_player_who_undoes_and_proposes_without_end_stops_only_their_own_undos(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_UNDOS_PER_SEAT", 2)
    monkeypatch.setattr(quotas, "MAX_MOVES_PER_SEAT", 3)
    room_id, (ada, ben) = table = await started_room(ctx)
    await moves.undo(ctx, ada, room_id, (await move(ctx, table, 0, "sail 0 1")).seq)
    await votes.vote(ctx, ada, room_id, Motion.ABANDON)
    await votes.decline(ctx, ben, room_id)
    seq = (await move(ctx, table, 0, "sail 0 1")).seq
    for attempt in (moves.undo(ctx, ada, room_id, seq), votes.vote(ctx, ada, room_id, Motion.PAUSE)):
        with refused("too_many_undos"):
            await attempt

    await votes.vote(ctx, ben, room_id, Motion.PAUSE)
    await votes.vote(ctx, ada, room_id, Motion.PAUSE)
    await votes.resume(ctx, ada, room_id)
    await move(ctx, table, 0, "pass", "end")
    seq = (await move(ctx, table, 1, (await look(ctx, table, 1)).position().legal_moves[0])).seq
    assert (await moves.undo(ctx, ben, room_id, seq)).my_turn


async def test_a_player_at_the_limit_of_moves_can_resign_and_the_rival_can_still_move(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_MOVES_PER_SEAT", 3)
    table = await started_room(ctx)
    await move(ctx, table, 0, "sail 0 1", "pass", "end")
    await move(ctx, table, 1, (await look(ctx, table, 1)).position().legal_moves[0], "pass", "end")
    with refused("log_full"):
        await move(ctx, table, 0, "sail 0 1")
    assert (await moves.resign(ctx, table.users[0], table.id)).result.winners == (1,)


async def test_a_host_who_reissues_links_without_end_stops_nobody_from_moving(ctx, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_LOG_ENTRIES_TO_REISSUE", 2)
    room_id, (ada, ben) = table = await started_room(ctx)
    await seat_links.reissue(ctx, ada, room_id, ben.id)
    with refused("too_long_to_reissue"):
        await seat_links.reissue(ctx, ada, room_id, ben.id)
    assert (await move(ctx, table, 0, "sail 0 1")).can_undo
