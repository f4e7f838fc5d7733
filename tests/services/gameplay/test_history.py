import json
from datetime import UTC, datetime, timedelta

from app.services.gameplay import history, records
from app.services.gameplay import moves as move_service
from app.services.rooms import seat_links
from app.storage.gameplay import uploads
from tests.support.murano import RECORDS
from tests.support.refusals import refused
from tests.support.sites import look, move, open_room, started_room


def record(**changes):
    whole = json.loads(RECORDS[3].read_text())
    return json.dumps(whole | {"moves": whole["moves"][:10]} | changes).encode()


def shown(view):
    return view.game_view(), view.position(), view.resigned, [entry[1:] for entry in view.log() if entry.move]


async def test_history_is_the_live_game_at_each_move_of_the_record(ctx):
    table = await started_room(ctx, 3)
    ada, ben, cy = table.users
    live = {0: await look(ctx, table, 0)}
    await move_service.undo(ctx, ada, table.id, (await move(ctx, table, 0, "sail 0 1", "pass")).seq)
    live[1] = await move(ctx, table, 0, "sail 2 3")
    live[2] = await move(ctx, table, 0, "recruit")
    await seat_links.reissue(ctx, ada, table.id, ben.id)
    await move_service.resign(ctx, cy, table.id)
    live[3] = await look(ctx, table, 0)
    live[5] = await move(ctx, table, 0, live[3].position().legal_moves[0], "end")
    await move_service.resign(ctx, ben, table.id)
    live[6] = await look(ctx, table, 0)
    timeline, moves = await history.of_room(ctx, ada, table.id), (await records.record_of(ctx, table.id)).moves
    assert {number: shown(timeline.after(number)) for number in live} == {n: shown(view) for n, view in live.items()}
    assert [next(timeline.after(n + 1).log()).move for n in range(timeline.last)] == [each.move for each in moves]
    for number in (-1, 7):
        with refused("no_such_move"):
            timeline.after(number)


async def test_other_eyes_open_only_when_the_game_is_over(ctx):
    with refused("not_started"):
        await history.of_room(ctx, None, (await open_room(ctx)).id)
    table = await started_room(ctx, 3)
    await move_service.resign(ctx, table.users[0], table.id)
    for reader, seat in ((table.users[0], 1), (table.users[1], 0), (None, 0), (table.users[2], -1)):
        with refused("secrets_kept"):
            await history.of_room(ctx, reader, table.id, seat)
    await move_service.resign(ctx, table.users[1], table.id)
    assert (await history.of_room(ctx, None, table.id, 2)).after(0).my_seat == 2
    for seat in (-1, 3):
        with refused("no_such_player"):
            await history.of_room(ctx, None, table.id, seat)


async def test_an_unfinished_upload_with_unshowable_names_can_be_viewed(ctx):
    upload_id = await history.upload(ctx, record(players=["\ud800\0", "x" * 5000]), "here")
    timeline = await history.of_upload(ctx, upload_id, 1)
    assert (timeline.room.names, timeline.last, timeline.after(10).status) == (("#1", "#2"), 10, "playing")


async def test_a_bad_upload_is_refused_by_its_cause(ctx):
    for data, code in [
        (b"", "record_empty"),
        (record()[:-9], "record_cut_off"),
        (b" " * 5_000_001, "record_too_large"),
        (record(players=["Ada"] * 9), "wrong_seat_count"),
        (record(moves=[{"seat": 0, "move": "end"}]), "bad_move"),
        (record(moves=[{"seat": 0, "move": "end"}] * 10_001), "too_many_moves"),
    ]:
        with refused(code):
            await history.upload(ctx, data, "here")


async def test_an_upload_lasts_thirty_days_and_is_then_deleted(ctx):
    began = datetime(2030, 1, 1, tzinfo=UTC)
    ctx.now = lambda: began
    upload_id = await history.upload(ctx, record(), "here")
    ctx.now = lambda: began + timedelta(days=30, seconds=-1)
    assert (await history.of_upload(ctx, upload_id)).last == 10
    ctx.now = lambda: began + timedelta(days=30)
    with refused("upload_not_found"):
        await history.of_upload(ctx, upload_id)
    await history.upload(ctx, record(), "here")
    async with ctx.database.read() as connection:
        assert await uploads.load(connection, upload_id) is None


async def test_an_upload_is_stored_tidy_and_parsed_once(ctx, monkeypatch):
    moves = json.loads(record())["moves"]
    padded = [each | {"move": each["move"].upper() + " " * 1000} for each in moves]
    upload_id = await history.upload(ctx, record(moves=padded), "here")
    async with ctx.database.read() as connection:
        stored = json.loads((await uploads.load(connection, upload_id)).content)["moves"]
    assert [each["move"] for each in stored] == [each["move"] for each in moves]
    await history.of_upload(ctx, upload_id)
    monkeypatch.delattr(history, "read_record")
    assert (await history.of_upload(ctx, upload_id, 1)).last == 10
