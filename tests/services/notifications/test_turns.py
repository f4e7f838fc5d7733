"""Which notices a game gives rise to."""

import asyncio

import pytest

from app.domain import catalogue
from app.domain.clock import DAY, HOUR
from app.domain.log_entries import Motion
from app.services.gameplay import moves, stand_ins, votes
from app.services.notifications import preferences, triggers
from app.services.notifications.preferences import OPTIONAL_KINDS, Channel, NotificationKind
from app.services.rooms import joining, room_setup
from app.storage.runtime import presence
from tests.support.auction import Auction
from tests.support.notifications import DELAY, outbox_rows, play_turn, with_address, with_webhook
from tests.support.shared_device import lift, play, shared_room
from tests.support.sites import guest, look, move, open_room, other_device, started_room, statements

on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


def told(mails):
    return sorted(
        (mail.recipients[0].partition("@")[0], mail.header("subject")[1:].partition("]")[0]) for mail in mails
    )


async def test_twenty_quick_turns_give_no_notice_and_the_waiting_turn_gives_one(ctx, new_table, after):
    table = await new_table()
    for turn in range(21):
        assert await after(10) == []
        await play_turn(ctx, table, turn % 2)
    assert await after(DELAY - 1) == []
    assert told(await after(1)) == [("ben", "Your turn")]
    await move(ctx, table, 1, (await look(ctx, table, 1)).position().legal_moves[0])
    await moves.undo(ctx, table.users[1], table.id, (await look(ctx, table)).seq)
    assert await after(DAY) == []
    assert [row.state for row in await outbox_rows(ctx) if row.room_id] == ["sent"]


@on_sqlite
async def test_a_tab_left_open_does_not_keep_the_notice_away(ctx, new_table, after):
    table = await new_table()
    with (await ctx.rooms.get(table.id)).watched_by(table.users[0], asyncio.Event()):
        assert (await look(ctx, table)).online == {0}
        assert told(await after(DELAY)) == [("ada", "Your turn")]


async def test_a_turn_costs_the_move_one_statement_at_most_and_no_row_without_a_channel(ctx, time):
    table = await started_room(ctx)
    with statements(ctx) as run:
        await move(ctx, table, 0, "sail 2 4")
        await move(ctx, table, 0, "buy factory")
        assert not [each for each in run if "outbox" in each]
        await move(ctx, table, 0, "end")
    # On Postgres it is part of the move's own statement.
    assert len([each for each in run if "outbox" in each or "receivers" in each]) == (not ctx.settings.uses_postgres)
    assert await outbox_rows(ctx) == []


@on_sqlite
async def test_a_paused_game_gives_no_notice_of_a_turn_until_it_goes_on(ctx, new_table, after):
    table = await new_table()
    for user in table.users:
        await votes.vote(ctx, user, table.id, Motion.PAUSE)
    assert told(await after(HOUR)) == [("ada", "Paused")]
    await votes.resume(ctx, table.users[1], table.id)
    assert told(await after(DELAY)) == [("ada", "Your turn")]


@on_sqlite
async def test_a_seat_that_a_bot_holds_gives_no_notice_of_a_turn(ctx, new_table, after):
    table = await new_table()
    await stand_ins.replace_banned_user(ctx, table.users[0])
    assert told(await after(DELAY)) == [("ada", "A bot has your seat")]


async def test_a_reminder_comes_once_and_names_the_deadline(new_table, after):
    await new_table(turn_seconds=4 * HOUR)
    (turn,) = await after(DELAY)
    assert await after(3 * HOUR - DELAY - 1) == []
    (reminder,) = await after(1)
    assert told([turn, reminder]) == [("ada", "Deadline near"), ("ada", "Your turn")]
    assert "Play by Mon, Jan 8, 4:00\u202fPM UTC" in reminder.text
    assert await after(HOUR - 1) == []


@on_sqlite
async def test_a_short_turn_is_told_of_in_time_but_only_to_someone_who_is_away(ctx, new_table, after):
    table = await new_table(turn_seconds=60)
    assert told(await after(30)) == [("ada", "Your turn")]
    await play_turn(ctx, table, 0)
    with (await ctx.rooms.get(table.id)).watched_by(table.users[1], asyncio.Event()):
        assert await after(30) == await after(29) == []


@pytest.mark.parametrize("settings", ["postgres"], indirect=True)
async def test_someone_at_a_live_table_on_another_process_gets_no_early_notice(ctx, time, new_table, after):
    table = await new_table(turn_seconds=60)
    async with ctx.database.write() as connection:
        await presence.register(connection, "other", time())
        await presence.update_sockets(connection, "other", [presence.SocketRow(1, table.users[0].id, table.id)], [])
    assert await after(30) == await after(29) == []


@on_sqlite
async def test_the_start_is_told_to_those_who_ask_and_gives_way_to_their_turn(ctx, inbox, after):
    table = await open_room(ctx, 3)
    for user in table.users:
        await with_address(ctx, inbox, user)
    for user in table.users[:2]:
        await preferences.set_kinds(ctx, user, Channel.MAIL, OPTIONAL_KINDS)
    await room_setup.start(ctx, table.users[0], table.id)
    assert told(await after(DELAY)) == [("ada", "Your turn"), ("ben", "Game started")]


async def test_the_end_is_told_to_everyone_and_the_last_turn_is_not(ctx, new_table, after):
    table = await new_table()
    await moves.resign(ctx, table.users[0], table.id)
    ada, ben = sorted(await after(DELAY))
    assert told([ada, ben]) == [("ada", "Game over"), ("ben", "Game over")]
    assert (ada.text.splitlines()[0], ben.text.splitlines()[0]) == ("Ben has won.", "You have won, Ben!")


@on_sqlite
async def test_a_kind_that_is_turned_off_is_neither_queued_nor_sent(ctx, new_table, after):
    table = await new_table()
    for user in table.users:
        await preferences.set_kinds(ctx, user, Channel.MAIL, [NotificationKind.END])
    assert await after(DELAY) == []
    await play_turn(ctx, table, 0)
    assert [row for row in await outbox_rows(ctx) if row.room_id] == []


async def test_an_invitation_comes_once_and_not_after_joining(ctx, inbox, after):
    table, cy, di = (
        await open_room(ctx, 1, seats=4, turn_seconds=DAY),
        await guest(ctx, "Cy"),
        await guest(ctx, "Di"),
    )
    for user in (cy, di):
        await with_address(ctx, inbox, user)

    async def invite(user):
        async with ctx.database.write() as connection:
            await triggers.queue_invitation(ctx, connection, table.id, user.id, "Ada")

    await invite(cy)
    await invite(di)
    await joining.join(ctx, di, table.id)
    (mail,) = await after(0)
    await invite(cy)
    assert await after(0) == []
    assert mail.text.startswith("Ada invites you to a game, Cy.")
    assert "Time for each turn: 1 day." in mail.text


@on_sqlite
async def test_a_seat_is_told_on_its_other_devices_but_an_address_only_once(ctx, inbox, hook, new_table, after):
    table = await new_table()
    phone = await other_device(ctx, table, 1)
    await with_address(ctx, inbox, phone, "BEN@example.org")
    await with_webhook(ctx, phone, hook.url)
    await play_turn(ctx, table, 0)
    assert (len(await after(DELAY)), len(hook.take())) == (1, 1)


@on_sqlite
async def test_each_seat_of_a_sealed_choice_is_told_once_until_it_has_chosen(ctx, new_table, monkeypatch):
    monkeypatch.setitem(catalogue.GAMES, "auction", Auction())
    table = await new_table(3, game="auction", options={"purse": 9})
    await move(ctx, table, 2, "bid 1")
    await move(ctx, table, 1, "bid 2")
    assert sorted(row.data["seat"] for row in await outbox_rows(ctx) if row.room_id) == [0, 1]


@on_sqlite
async def test_a_shared_device_is_told_whose_turn_it_is(ctx, inbox, after):
    table = await shared_room(ctx, online=1)
    await with_address(ctx, inbox, table.users[0])
    await play(ctx, table, await lift(ctx, table, 0), "sail 2 3", "pass", "end")
    await play_turn(ctx, table, 1)
    (mail,) = await after(DELAY)
    assert "It is your turn, Cy." in mail.text.replace("\u2068", "").replace("\u2069", "")


@on_sqlite
async def test_players_on_one_device_are_only_reminded_of_a_deadline_and_told_the_result_once(ctx, inbox, after):
    table = await shared_room(ctx, turn_seconds=12 * HOUR)
    await with_address(ctx, inbox, table.users[0])
    await play(ctx, table, await lift(ctx, table, 0), "sail 2 3", "pass", "end")
    assert await after(HOUR) == []
    assert told(await after(9 * HOUR)) == [("ada", "Deadline near")]
    await moves.resign(ctx, await lift(ctx, table, 1), table.id)
    assert told(await after(1)) == [("ada", "Game over")]
