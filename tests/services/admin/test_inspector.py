import pytest
from sqlalchemy import update

from app.domain.errors import Refusal
from app.services.admin import inspector, repairs, verify
from app.services.admin.inspector import LogPosition
from app.services.gameplay import moves, records
from app.services.rooms import seat_links, viewing
from app.storage.tables.rooms import rooms as room_rows
from tests.support.admin import audited, damage, member, order
from tests.support.sites import later, look, move, outcomes, started_room


@pytest.fixture
async def admin(ctx):
    return await member(ctx, "Root", admin=True)


@pytest.fixture
async def table(ctx):
    """Row 2 is undone, row 4 draws characters, and row 5 keeps one in secret."""
    table = await started_room(ctx)
    await moves.undo(ctx, table.users[0], table.id, (await move(ctx, table, 0, "sail 7 8")).seq)
    offer = (await move(ctx, table, 0, "sail 2 3", "recruit")).game_view().on_offer
    await move(ctx, table, 0, f"keep {offer[0]}", "end")
    return table


async def faults(ctx, admin, table):
    return {each.check.code: [*map(str, each.faults)] for each in await verify.verify(ctx, admin, table.id)}


async def test_the_log_shows_undone_moves_and_each_reader_only_their_secrets(ctx, admin, table):
    (kept,) = (await look(ctx, table, 0)).game_view().characters
    seen = {viewpoint: await inspector.inspect(ctx, admin, table.id, viewpoint) for viewpoint in ("", "0", "1", "all")}

    rows = seen["all"].rows_around(1)
    assert [(row.kind.value, row.state.value, row.moves) for row in rows] == [
        ("start", "stands", 0), ("moves", "undone", 1), ("undo", "stands", 0),
        ("moves", "stands", 2), ("moves", "stands", 4),
    ]  # fmt: skip
    assert kept in rows[3].drew
    assert {viewpoint: each.rows_around(1)[4].entries[0].move for viewpoint, each in seen.items()} == {
        "": None, "0": f"keep {kept}", "1": None, "all": f"keep {kept}",
    }  # fmt: skip
    assert [viewpoint for viewpoint, each in seen.items() if kept in repr(each.rows_around(1))] == ["0", "all"]
    assert [[*each.views(LogPosition(5))] for each in seen.values()] == [[None], [None, 0], [None, 1], [None, 0, 1]]


async def test_a_move_is_counted_as_in_the_record_even_within_a_row(ctx, admin, table):
    seen = await inspector.inspect(ctx, admin, table.id, "0")
    assert [seen.position(move=str(n)) for n in range(5)] == [
        LogPosition(1),
        LogPosition(4, 1),
        LogPosition(4),
        LogPosition(5, 1),
        LogPosition(5),
    ]
    assert [bool(seen.views(place)[0].game_view().on_offer) for place in (LogPosition(4, 1), LogPosition(4))] == [
        False,
        True,
    ]
    for given, code in (({"move": "5"}, "no_such_move"), ({"seq": "0"}, "no_such_row"), ({"seq": "x"}, "bad_number")):
        with pytest.raises(Refusal) as refused:
            seen.position(**given)
        assert refused.value.reason.code == code


async def test_every_look_at_secrets_is_audited_and_stepping_on_is_one_look_for_a_while(ctx, new_ctx, admin, table):
    await inspector.inspect(ctx, admin, table.id)
    for viewpoint, continuing in (("all", False), ("all", True), ("all", False), ("0", True), ("0", True), ("1", True)):
        await inspector.inspect(ctx, admin, table.id, viewpoint, continuing)
    await inspector.inspect(new_ctx(now=later(301)), admin, table.id, "1", continuing=True)
    record = await inspector.record(ctx, admin, table.id)
    await verify.verify(ctx, admin, table.id)

    assert len(records.read_record(record.model_dump_json().encode()).moves) == 4
    assert [(deed.action, deed.facts.get("seat")) for deed in await audited(ctx)] == [
        ("saw_all", None), ("saw_all", None), ("saw_seat", 1), ("saw_seat", 2), ("saw_seat", 2),
        ("downloaded_record", None), ("verified", None),
    ]  # fmt: skip


async def test_an_admin_with_a_seat_even_by_a_link_gets_no_secret_until_the_game_is_finished(ctx, admin, table):
    other = await member(ctx, "Other", admin=True)
    await seat_links.follow(ctx, admin, table.id, await seat_links.issue(ctx, table.users[1], table.id))

    async def looks():
        viewpoint = (inspector.inspect(ctx, admin, table.id, viewpoint) for viewpoint in ("0", "1", "all"))
        return set(
            await outcomes(*viewpoint, inspector.record(ctx, admin, table.id), verify.verify(ctx, admin, table.id))
        )

    assert await looks() == {"own_game_secrets"}
    await repairs.abandon(ctx, await order(ctx, other, table))
    assert await looks() == {"own_game_secrets"}
    assert [deed.admin_id for deed in await audited(ctx)] == [other.id]

    await repairs.rewind(ctx, await order(ctx, other, table), 5)
    await moves.resign(ctx, table.users[0], table.id)
    assert await looks() == {"ok"}
    assert await outcomes(repairs.rewind(ctx, await order(ctx, admin, table), 5)) == ["own_game_repair"]


async def test_verify_passes_a_sound_game_and_names_what_differs(ctx, admin, table):
    assert await faults(ctx, admin, table) == {"log": [], "summary": [], "record": [], "memory": []}

    async with ctx.database.write() as connection:
        await connection.execute(update(room_rows).values(to_move=[0]))
    other = (await inspector.inspect(ctx, admin, table.id, "all")).rows_around(1)[3].drew[1]
    await damage(ctx, table.id, 5, data={"moves": [{"move": f"keep {other}"}, {"move": "end"}]})
    found = await faults(ctx, admin, table)
    assert found["summary"] == ["“to_move” is stored as (0,), but the log gives (1,)."]
    assert found["memory"] == ["It differs from the table after row 5."]

    await damage(ctx, table.id, 4, data={"moves": [{"move": "recruit"}]})
    assert [fault[:6] for fault in (await faults(ctx, admin, table))["log"]] == ["Row 4:"]


async def test_following_a_game_wakes_the_admin_and_shows_the_players_nobody(ctx, table):
    async with inspector.subscribe(ctx, table.id) as changed:
        view = await move(ctx, table, 1, "sail 7 8")
        assert changed.is_set()
    assert (view.presence.spectators, view.presence.nameless) == ((), 0)
    assert (await viewing.get_view(ctx, None, table.id)).seq == 6
