import pytest
from sqlalchemy import String, delete, func, literal, select

from app.domain.log_entries import Repair
from app.services.admin import game_search, inspector, repairs, users, verify
from app.services.admin.repair_preview import preview
from app.services.admin.repairs import RepairRequest
from app.services.gameplay import moves, stand_ins
from app.services.rooms import joining, lobby, room_setup, viewing
from app.services.rooms.room_setup import RoomChoices
from app.services.users import personal_data, ratings
from app.storage.tables.gameplay import log
from tests.support.admin import audited, damage, member, order
from tests.support.refusals import refused
from tests.support.results import players, seated
from tests.support.sites import Table, look, move, other_device, outcomes, started_room


@pytest.fixture
async def admin(ctx):
    return await member(ctx, "Root", admin=True)


@pytest.fixture
async def table(ctx):
    """Four rows, of which the third draws."""
    table = await started_room(ctx, turn_seconds=3600)
    await move(ctx, table, 0, "sail 2 3")
    offer = (await move(ctx, table, 0, "recruit")).game_view().on_offer
    await move(ctx, table, 0, f"keep {offer[0]}", "end")
    return table


async def repairs_shown(ctx, table):
    events = [event for entry in (await look(ctx, table, 1)).log() for event in entry.events]
    return [(event.mend, event.reason) for event in reversed(events) if isinstance(event, Repair)]


async def set_aside(ctx):
    return [
        each.listed.room.id
        for each in (await game_search.page(ctx, game_search.Search(trouble=game_search.Trouble.SET_ASIDE))).items
    ]


async def test_a_rewind_warns_of_secrets_destroys_nothing_and_can_be_taken_back(ctx, new_ctx, admin, table):
    before = (await look(ctx, table, 0)).game_view()
    warning = (await preview(ctx, admin, table.id, 2)).rewind
    assert (warning.move, warning.lost, warning.secrets_seen) == (1, 3, {0: 2})

    await repairs.rewind(ctx, await order(ctx, admin, table, "Misclick"), 2)
    rewound = await look(new_ctx(), table, 0)
    assert (rewound.seq, rewound.to_move, rewound.game_view().characters) == (5, (0,), ())
    rows = (await inspector.inspect(ctx, admin, table.id)).rows_around(1)
    assert [row.state.value for row in rows] == ["stands", "stands", "rewound", "rewound", "stands"]
    assert (await preview(ctx, admin, table.id, 4)).rewind.restored == 3

    await repairs.rewind(ctx, await order(ctx, admin, table, "It was none"), 4)
    assert (await look(new_ctx(), table, 0)).game_view() == before
    assert await repairs_shown(new_ctx(), table) == [("rewind", "Misclick"), ("rewind", "It was none")]
    assert [(deed.action, deed.reason, deed.facts["move"]) for deed in await audited(ctx)] == [
        ("rewound", "Misclick", 1),
        ("rewound", "It was none", 4),
    ]


async def test_ratings_follow_a_changed_result(ctx, admin):
    users = [await member(ctx, name) for name in ("Ada", "Ben")]
    table = Table((await room_setup.create(ctx, users[0], RoomChoices("murano", 2, rated=True))).room.id, users)
    await joining.join(ctx, users[1], table.id)
    await room_setup.start(ctx, users[0], table.id)

    async def ladder():
        await ratings.recalculate_stale(ctx)
        return [each.user.name for each in (await ratings.leaderboard(ctx, "murano"))[0]]

    await moves.resign(ctx, users[0], table.id)
    assert await ladder() == ["Ben", "Ada"]
    assert (await preview(ctx, admin, table.id, 1)).rewind.all_seen
    await repairs.rewind(ctx, await order(ctx, admin, table), 1)
    assert await ladder() == []
    await moves.resign(ctx, users[1], table.id)
    assert await ladder() == ["Ada", "Ben"]
    await repairs.rewind(ctx, await order(ctx, admin, table), 2)
    assert await ladder() == ["Ben", "Ada"]


async def test_pausing_extending_and_abandoning(ctx, new_ctx, admin, table):
    deadline = (await look(ctx, table)).clock.deadline(1)
    await repairs.extend(ctx, await order(ctx, admin, table), 600)
    assert (await look(new_ctx(), table)).clock.deadline(1) == pytest.approx(deadline + 600, abs=0.01)
    await repairs.set_paused(ctx, await order(ctx, admin, table), True)
    assert await outcomes(move(ctx, table, 1, "sail 7 8")) == ["game_paused"]
    await repairs.set_paused(ctx, await order(ctx, admin, table), False)
    await move(ctx, table, 1, "sail 7 8")
    await repairs.abandon(ctx, await order(ctx, admin, table))

    assert (await look(new_ctx(), table)).status == "abandoned"
    assert [mend for mend, _ in await repairs_shown(ctx, table)] == ["extend", "pause", "resume", "abandon"]
    assert [deed.action for deed in await audited(ctx)] == ["extended", "paused", "resumed", "abandoned"]
    assert not any(each.faults for each in await verify.verify(ctx, admin, table.id))


async def test_a_seat_goes_to_another_person_or_a_bot_and_its_old_devices_lose_it(ctx, new_ctx, admin, table):
    phone, heir = await other_device(ctx, table, 0), await member(ctx, "Zoë")
    await repairs.give_seat_to_user(ctx, await order(ctx, admin, table), 0, "zoë")
    await repairs.give_seat_to_bot(ctx, await order(ctx, admin, table), 1, "easy")

    elsewhere = new_ctx()
    views = [await viewing.get_view(elsewhere, user, table.id) for user in (heir, phone, *table.users)]
    assert [view.my_seat for view in views] == [0, None, None, None]
    assert (views[0].is_host, views[0].control.server_to_move) == (True, (1,))
    assert ctx.bot_queue.get_nowait() == table.id
    await inspector.inspect(ctx, admin, table.id, "1")
    ada, ben = (user.id for user in table.users)
    assert [(deed.action, deed.user_id) for deed in await audited(ctx)] == [
        ("unseated", ada), ("reseated", heir.id), ("unseated", ben), ("seated_bot", None), ("saw_seat", None),
    ]  # fmt: skip
    await moves.resign(ctx, heir, table.id)
    rows = (await inspector.inspect(ctx, admin, table.id)).rows_around(1)
    assert [(row.seq, row.by_earlier_player) for row in rows if row.seat == 0] == [
        (2, True), (3, True), (4, True), (7, False),
    ]  # fmt: skip
    assert not any(each.faults for each in await verify.verify(ctx, admin, table.id))


async def test_a_refused_repair_leaves_no_row_anywhere(ctx, admin, table):
    peeker, asked = await member(ctx, "Peeker", admin=True), await order(ctx, admin, table)
    await inspector.inspect(ctx, peeker, table.id, "all")
    untimed = await order(ctx, admin, await started_room(ctx))
    attempts = {
        "reason_needed": repairs.abandon(ctx, asked._replace(reason=" \u200b ")),
        "text_too_long": repairs.abandon(ctx, asked._replace(reason="x" * 301)),
        "no_such_game": repairs.abandon(ctx, asked._replace(room_id="nothing")),
        "own_game_repair": repairs.set_paused(ctx, asked._replace(admin=table.users[0]), True),
        "move_first": repairs.abandon(ctx, asked._replace(seq=3)),
        "no_such_row": repairs.rewind(ctx, asked, 5),
        "there_already": repairs.rewind(ctx, asked, 4),
        "not_paused": repairs.set_paused(ctx, asked, False),
        "bad_extension": repairs.extend(ctx, asked, 0),
        "no_deadline": repairs.extend(ctx, untimed, 60),
        "no_such_seat": repairs.give_seat_to_bot(ctx, asked, -1, "easy"),
        "nobody_called": repairs.give_seat_to_user(ctx, asked, 0, "\x00"),
        "seat_to_self": repairs.give_seat_to_user(ctx, asked, 0, "ROOT"),
        "seated_already": repairs.give_seat_to_user(ctx, asked, 0, table.users[1].id),
        "knows_secrets": repairs.give_seat_to_user(ctx, asked, 0, "Peeker"),
    }
    assert [(await outcomes(attempt))[0] for attempt in attempts.values()] == [*attempts]
    assert ((await look(ctx, table)).seq, [deed.action for deed in await audited(ctx)]) == (4, ["saw_all"])


@pytest.mark.concurrency
async def test_of_two_admins_on_two_processes_one_repairs_and_the_other_is_told(ctx, new_ctx, admin, table):
    other, elsewhere = await member(ctx, "Other", admin=True), new_ctx()
    for _ in range(3):
        mine, theirs = await order(ctx, admin, table), await order(elsewhere, other, table)
        raced = await outcomes(repairs.rewind(ctx, mine, 2), repairs.rewind(elsewhere, theirs, 1))
        assert raced == ["ok", "other_repair_first"]
    assert ((await look(ctx, table)).seq, len(await audited(ctx))) == (7, 3)


@pytest.mark.concurrency
async def test_a_repair_that_races_a_move_leaves_one_order_of_events(ctx, new_ctx, admin):
    elsewhere = new_ctx()

    async def contenders():
        table = await started_room(ctx)
        asked = RepairRequest(admin, table.id, (await move(ctx, table, 0, "sail 7 8")).seq, "Misclick")
        # Both processes have it in memory, as with the table and the inspector open.
        await look(elsewhere, table)
        return repairs.rewind(ctx, asked, 1), moves.play(elsewhere, table.users[0], table.id, asked.seq, ["pass"])

    assert [await outcomes(each) for each in await contenders()] == [["ok"], ["stale"]]
    assert [await outcomes(each) for each in (await contenders())[::-1]] == [["ok"], ["move_first"]]
    assert await outcomes(*await contenders()) in (["ok", "stale"], ["move_first", "ok"])


async def test_a_pause_takes_hold_of_a_game_that_has_moved_on(ctx, admin, table):
    await repairs.set_paused(ctx, RepairRequest(admin, table.id, 2, "Hold on"), True)
    assert (await look(ctx, table)).control.halted


async def lose_row(ctx, room_id, seq):
    async with ctx.database.write() as connection:
        await connection.execute(delete(log).where(log.c.room_id == room_id, log.c.seq == seq))


async def garble(ctx, room_id, seq):
    """Postgres takes nothing but JSON there."""
    await damage(ctx, room_id, seq, data=[] if ctx.settings.uses_postgres else literal('{"mov', String))


@pytest.mark.parametrize(
    "harm",
    [lose_row, garble, lambda *at: damage(*at, data={"moves": [{"move": "recruit", "drew": ["moon"]}]})],
    ids=["missing", "unreadable", "impossible"],
)
async def test_a_damaged_game_is_set_aside_harms_no_other_and_plays_on_after_a_rewind(ctx, new_ctx, admin, table, harm):
    sound, restarted = await started_room(ctx), new_ctx()
    await harm(ctx, table.id, 3)
    assert await outcomes(look(restarted, table), move(restarted, sound, 0, "sail 7 8")) == ["ok", "room_damaged"]
    assert await set_aside(ctx) == [table.id]
    assert len(await lobby.own_rooms(restarted, table.users[0])) == 1
    seen = await inspector.inspect(restarted, admin, table.id)
    assert (seen.last, seen.damaged_at, seen.damage, seen.repairs) == (2, 3, None, ["rewind", "abandon"])
    asked = RepairRequest(admin, table.id, 4, "Disk trouble")
    assert await outcomes(repairs.set_paused(restarted, asked, True)) == ["mend_log_first"]

    raced = await outcomes(repairs.rewind(restarted, asked, 2), repairs.rewind(new_ctx(), asked, 2))
    assert raced == ["ok", "other_repair_first"]
    assert (await move(ctx, table, 0, "recruit")).seq == 6
    assert await set_aside(ctx) == []
    assert not any(each.faults for each in await verify.verify(new_ctx(), admin, table.id))
    async with ctx.database.read() as connection:
        assert await connection.scalar(select(func.count()).where(log.c.room_id == table.id, log.c.seq == 4)) == 1


@pytest.mark.parametrize("seq", [1, 3])
async def test_a_damaged_game_can_be_abandoned_even_if_its_set_up_is_lost(ctx, new_ctx, admin, table, seq):
    await damage(ctx, table.id, seq, kind="nonsense")
    restarted = new_ctx()
    await repairs.abandon(restarted, RepairRequest(admin, table.id, 4, "Beyond repair"))
    assert (await inspector.inspect(restarted, admin, table.id)).status == "abandoned"
    assert await set_aside(ctx) == [*await lobby.waiting_for(ctx, table.users[1])] == []
    assert (await audited(ctx))[-1].action == "abandoned"


async def test_taking_a_rewind_back_brings_back_who_had_forfeited_then(ctx, admin):
    table = await seated(ctx, await players(ctx, "Ada", "Ben"), "murano")
    await moves.resign(ctx, table.users[1], table.id)
    first = await ratings.of_room(ctx, table.id)
    await repairs.rewind(ctx, await order(ctx, admin, table), 1)
    await stand_ins.replace_banned_user(ctx, table.users[0])

    await repairs.rewind(ctx, await order(ctx, admin, table), 2)

    assert await ratings.of_room(ctx, table.id) == first


async def test_reopening_an_abandoned_game_warns_that_its_record_showed_everything(ctx, admin, table):
    await repairs.abandon(ctx, await order(ctx, admin, table))
    assert (await preview(ctx, admin, table.id, 4)).rewind.all_seen


async def test_a_reopened_game_waits_for_nobody_who_has_been_banned_or_deleted(ctx, admin):
    table = await started_room(ctx, 3)
    await repairs.abandon(ctx, await order(ctx, admin, table))
    await users.ban(ctx, admin, table.users[0].id, "Cheating")
    await personal_data.delete(ctx, table.users[1], "", "127.0.0.1")

    await repairs.rewind(ctx, await order(ctx, admin, table), 1)

    assert (await look(ctx, table)).table_status.away == {0, 1}


async def test_a_former_player_can_have_only_their_own_seat_back(ctx, admin):
    table = await started_room(ctx, 3)
    ada = table.users[0]
    await repairs.give_seat_to_bot(ctx, await order(ctx, admin, table), 0, "normal")
    with refused("sat_elsewhere"):
        await repairs.give_seat_to_user(ctx, await order(ctx, admin, table), 1, ada.id)
    await repairs.give_seat_to_user(ctx, await order(ctx, admin, table), 0, ada.id)
    assert (await look(ctx, table, 0)).my_seat == 0
