import asyncio

import pytest

from app.services.gameplay import chat, notes
from app.services.rooms import joining, seat_links, viewing
from app.services.runtime.rate_limits import Rate, RateLimits
from app.services.users import reports
from tests.support.refusals import refused
from tests.support.sites import guest, look, open_room, other_device, outcomes, started_room, statements


async def texts(ctx, table, reader):
    return [message.text for message in await chat.latest(ctx, reader, (await look(ctx, table)).room)]


@pytest.mark.concurrency
async def test_messages_from_two_sites_get_one_order_and_lose_no_join(ctx, new_ctx, monkeypatch):
    table, other, late = await open_room(ctx, 2, seats=3), new_ctx(), await guest(ctx)
    said = [chat.send((ctx, other)[n % 2], table.users[n % 2], table.id, str(n)) for n in range(8)]
    await asyncio.gather(*said[:4], joining.join(other, late, table.id), *said[4:])
    order = await texts(ctx, table, None)
    assert (sorted(order), await texts(other, table, late)) == (list("01234567"), order)
    assert len((await look(ctx, table)).room.seats) == 3
    monkeypatch.setattr(chat, "MESSAGES_SHOWN", 3)
    assert await texts(ctx, table, None) == order[-3:]


async def test_a_message_must_show_something_and_fit(ctx):
    table = await open_room(ctx)
    bad = {"": "message_empty", "\u202e \u202e": "message_empty", "\u200b\u3164": "message_empty"}
    bad |= {"x" * 501: "text_too_long", "a\0": "text_unprintable", "\ud800": "text_unprintable"}
    for text, code in bad.items():
        with refused(code):
            await chat.send(ctx, table.users[0], table.id, text)
    for text in ("x" * 500, " a\n\u202eb "):
        await chat.send(ctx, table.users[0], table.id, text)
    assert await texts(ctx, table, None) == ["x" * 500, "a b"]


async def test_a_flood_is_cut_off_for_its_writer_alone(ctx):
    table, ctx.limits = await open_room(ctx), RateLimits(True, lambda: 0)
    for _ in range(Rate.MESSAGES_PER_USER.value[0] - 1):
        ctx.limits.spend(Rate.MESSAGES_PER_USER, table.users[0].id)
    attempts = (chat.send(ctx, table.users[seat], table.id, "hi") for seat in (0, 0, 1))
    assert await outcomes(*attempts) == ["ok", "ok", "too_fast"]


async def test_a_mute_holds_in_every_room_and_on_both_peoples_other_devices(ctx):
    table, elsewhere = await started_room(ctx), await open_room(ctx)
    ada, ben = table.users
    await chat.send(ctx, ben, table.id, "one")
    await chat.set_muted(ctx, ada, table.id, 1, True)
    adas_phone, bens_phone = [await other_device(ctx, table, seat) for seat in (0, 1)]
    await chat.send(ctx, bens_phone, table.id, "two")
    await chat.send(ctx, ben, elsewhere.id, "three")
    assert await texts(ctx, table, ada) == await texts(ctx, table, adas_phone) == [None, None]
    assert (await texts(ctx, elsewhere, ada), await texts(ctx, table, None)) == ([None], ["one", "two"])
    with refused("muted_elsewhere"):
        await chat.set_muted(ctx, adas_phone, table.id, 1, False)
    await chat.set_muted(ctx, ada, table.id, 2, False)
    assert await texts(ctx, table, adas_phone) == ["one", "two"]


async def test_a_report_is_kept_once_and_shown_only_to_its_maker(ctx):
    table = await started_room(ctx)
    ada, ben = table.users
    await chat.send(ctx, ben, table.id, "rude")
    for _ in range(2):
        await reports.report_message(ctx, ada, table.id, 1)
    room = (await look(ctx, table)).room
    assert [(await chat.latest(ctx, reader, room))[0].reported for reader in (ada, ben, None)] == [True, False, False]
    assert [each.quote for each in await reports.read_own(ctx, ada)] == ["rude"]
    for number in (0, 2, 10**30):
        with refused("no_such_message"):
            await reports.report_message(ctx, ada, table.id, number)
    for author in (ben, await other_device(ctx, table, 1)):
        with refused("own_message"):
            await chat.set_muted(ctx, author, table.id, 1, True)


async def test_notes_follow_the_seat_and_reach_nobody_else(ctx):
    table = await started_room(ctx)
    (ada, ben), phone = table.users, await other_device(ctx, table, 1)

    async def read(*readers):
        return [await notes.read(ctx, await viewing.get_view(ctx, reader, table.id)) for reader in readers]

    await notes.write(ctx, ben, table.id, "first")
    await notes.write(ctx, phone, table.id, "\n plan\r\n")
    assert await read(ben, phone, ada, None) == ["\n plan\n", "\n plan\n", "", ""]
    for text, code in {"x" * 4001: "text_too_long", "\0": "text_unprintable"}.items():
        with refused(code):
            await notes.write(ctx, ben, table.id, text)
    await seat_links.reissue(ctx, ada, table.id, ben.id)
    with refused("not_seated"):
        await notes.write(ctx, phone, table.id, "")
    assert await read(ben, phone) == ["\n plan\n", ""]


async def test_new_messages_are_loaded_once_for_all_readers_even_if_the_first_leaves(ctx):
    table = await started_room(ctx)
    ada, ben = table.users
    for text in ("old", "new"):
        await chat.send(ctx, ben, table.id, text)
    await chat.set_muted(ctx, ada, table.id, 1, True)
    room = (await look(ctx, table)).room
    with statements(ctx) as run:
        leaver, *readers = (asyncio.create_task(chat.since(ctx, room, 1)) for _ in range(20))
        await asyncio.sleep(0)
        leaver.cancel()
        news, *_ = await asyncio.gather(*readers)
    assert sum("FROM messages" in each for each in run) == 1
    assert [[each.text for each in news.visible_to(reader)] for reader in (ada, ben, None)] == [
        [None],
        ["new"],
        ["new"],
    ]
