"""Retrying, leasing and giving up."""

import asyncio
from datetime import timedelta

import pytest

from app.domain.clock import DAY, HOUR
from app.services.errors import StorageDown
from app.services.notifications import outbox_status, preferences
from app.services.notifications.outbox_worker import OutboxWorker
from app.services.rooms import joining, room_setup
from app.storage.notifications import outbox
from app.storage.notifications.kinds import Channel
from tests.support.notifications import DELAY, deliver, equip, outbox_rows, play_turn, step_until, with_webhook
from tests.support.sites import guest, open_room, statements

on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


async def hooked_table(ctx, url):
    table = await open_room(ctx)
    await with_webhook(ctx, table.users[0], url)
    await room_setup.start(ctx, table.users[0], table.id)
    return table


async def last_failure(ctx, user):
    return str(preferences.failure_of((await preferences.get(ctx, user)).receivers[0]))


def another_process(new_ctx, time, inbox):
    return equip(new_ctx(now=time), inbox.url)


async def test_nothing_is_lost_while_the_mail_server_is_down(ctx, new_ctx, time, inbox, new_table, after):
    table = await new_table()
    inbox.stop()
    await after(DELAY)
    waits = []
    for _ in range(11):
        (failing,) = await outbox_status.failing(ctx)
        waits.append((failing.due_at - time()).total_seconds())
        await after(waits[-1])
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 512, 900, 900]
    assert await last_failure(ctx, table.users[0]) == "The mail server could not be reached."
    assert await outbox_status.backlog(ctx) == (1, 0, 1, None)
    inbox.start()
    await time.run(900)
    assert await outbox_status.backlog(ctx) == (1, 1, 1, time())
    await deliver(another_process(new_ctx, time, inbox))
    assert [mail.recipients for mail in inbox.take() + await after(HOUR)] == [["ada@example.org"]]
    assert [(each.name, each.state, each.attempts) for each in await outbox_status.of_room(ctx, table.id)] == [
        ("Ada", "sent", 13)
    ]


@on_sqlite
async def test_a_mail_that_is_sent_again_keeps_its_message_id(new_ctx, time, inbox, new_table, after):
    await new_table()
    inbox.to_mails.append("451 4.3.0 Try later")
    assert await after(DELAY) == []
    await time.run(2)
    await deliver(another_process(new_ctx, time, inbox))
    assert inbox.mails[0].header("message-id") == inbox.refused[0].header("message-id") != ""


@on_sqlite
async def test_a_notice_that_waits_for_the_mail_server_is_dropped_once_played(ctx, inbox, new_table, after):
    table = await new_table()
    inbox.to_recipients.append("450 4.2.0 Greylisted")
    await after(DELAY)
    await play_turn(ctx, table, 0)
    assert await after(2) == []
    assert await outbox_status.failing(ctx) == []


async def test_a_permanent_refusal_ends_it_until_an_admin_retries(ctx, inbox, new_table, after):
    table = await new_table()
    inbox.to_recipients.append("550 5.1.1 No such user")
    assert await after(DELAY) == await after(DAY) == []
    assert await last_failure(ctx, table.users[0]) == "The email was refused: 550 5.1.1 No such user"
    (failed,) = await outbox_status.failing(ctx)
    assert (failed.state, failed.can_retry) == ("failed", True)
    async with ctx.database.write() as connection:
        assert await outbox_status.retry(ctx, connection, failed.id)
    assert len(await after(0)) == 1
    async with ctx.database.write() as connection:
        assert not await outbox_status.retry(ctx, connection, failed.id)


@on_sqlite
async def test_trying_ends_after_four_days_and_the_row_goes_after_thirty(ctx, inbox, new_table, after):
    table = await new_table()
    inbox.stop()
    for _ in range(11):
        await after(HOUR)
    for seconds, states in ((3 * DAY, ["waiting"]), (DAY, ["failed"]), (29 * DAY, ["failed"]), (2 * DAY, [])):
        await after(seconds)
        assert [each.state for each in await outbox_status.of_room(ctx, table.id)] == states


@on_sqlite
@pytest.mark.parametrize("retry_after", ["600", "Mon, 08 Jan 2035 12:12:00 GMT"])
async def test_retry_after_holds_for_all_notices_to_that_receiver(ctx, hook, after, retry_after):
    ada = (await hooked_table(ctx, hook.url)).users[0]
    hook.answers.append((429, {"Retry-After": retry_after}))
    await after(DELAY)
    other = await open_room(ctx, 1)
    await joining.join(ctx, ada, other.id)
    await room_setup.start(ctx, other.users[0], other.id)
    await play_turn(ctx, other, 0)
    await after(599)
    assert len(hook.take()) == 1
    await after(1)
    assert len(hook.take()) == 2


@on_sqlite
async def test_a_webhook_that_is_gone_gets_nothing_more(ctx, hook, after):
    table = await hooked_table(ctx, hook.url)
    hook.answers.append((404, {}))
    await after(DELAY)
    await play_turn(ctx, table, 0)
    await play_turn(ctx, table, 1)
    await after(HOUR)
    assert len(hook.take()) == 1
    assert await last_failure(ctx, table.users[0]) == "127.0.0.1 no longer knows this address (status 404)."


@pytest.mark.concurrency
async def test_two_processes_send_each_notice_once(ctx, new_ctx, time, inbox, hook):
    for number in range(12):
        await hooked_table(ctx, f"{hook.url}/{number}")
    await time.run(DELAY)
    others = [another_process(new_ctx, time, inbox) for _ in range(2 if ctx.settings.uses_postgres else 1)]
    await asyncio.gather(*map(deliver, [ctx, *others]))
    assert sorted(post.path for post in hook.take()) == sorted(f"/{number}?wait=true" for number in range(12))


async def test_a_notice_whose_process_died_goes_out_when_its_lease_lapses(ctx, time, new_table, after):
    await new_table()
    await time.run(DELAY)
    async with ctx.database.write() as connection:
        routes = await outbox.due_routes(connection, Channel.MAIL, 10, [], time())
        assert len(await outbox.claim(connection, routes, time())) == 1
    assert await after(outbox.LEASE.total_seconds() - 1) == []
    assert len(await after(1)) == 1


async def test_a_slow_receiver_delays_no_move_and_no_other_notice(ctx, new_ctx, time, inbox, hook):
    slow = [await hooked_table(ctx, f"{hook.url}/slow/{number}") for number in range(5)]
    await time.run(1)
    quick = await hooked_table(ctx, f"{hook.url}/quick")
    await time.run(DELAY)
    worker = OutboxWorker(ctx)
    await step_until(worker, ctx, lambda: any(post.path.startswith("/quick") for post in hook.posts))
    await play_turn(ctx, slow[0], 0)
    # Its lease is renewed for as long as it takes.
    for _ in range(3):
        await time.run(10)
        await worker.step()
    await deliver(another_process(new_ctx, time, inbox))
    assert [each.state for each in await outbox_status.of_room(ctx, slow[1].id)] == ["waiting"]
    hook.released.set()
    await step_until(worker, ctx, lambda: worker.idle)
    paths = [post.path for post in hook.take()]
    assert len(paths) == len(set(paths)) >= 5
    assert [each.state for table in (slow[1], quick) for each in await outbox_status.of_room(ctx, table.id)] == [
        "sent"
    ] * 2


@on_sqlite
async def test_an_outcome_outlasts_an_outage_of_the_database(ctx, time, inbox, new_table, after, monkeypatch):
    await new_table()
    await time.run(DELAY)
    worker = OutboxWorker(ctx)
    ctx.transports.outbox_changed.clear()
    await worker.step()
    await ctx.transports.outbox_changed.wait()

    async def away(*_):
        raise StorageDown("away")

    with monkeypatch.context() as patch:
        patch.setattr(outbox, "save_results", away)
        with pytest.raises(StorageDown):
            await worker.step()
    await time.run(HOUR)
    await step_until(worker, ctx, lambda: worker.idle)
    assert len(await after(HOUR)) == 1


@on_sqlite
async def test_stopping_hands_back_what_has_not_gone_out(ctx, time, hook):
    await hooked_table(ctx, hook.url)
    await time.run(DELAY)
    worker = OutboxWorker(ctx)
    worker._cleanup_at += timedelta(hours=1)
    await worker.step()
    await worker.stop()
    assert hook.posts == []
    await deliver(ctx)
    assert len(hook.posts) == 1


async def test_an_idle_outbox_costs_one_read(ctx, time):
    await guest(ctx)
    worker = OutboxWorker(ctx)
    await worker.step()
    with statements(ctx) as run:
        await worker.step()
    assert [each.split()[0] for each in run] == ["SELECT"]
    assert await outbox_rows(ctx) == []
