"""Confirming, limiting, exporting and erasing."""

import json

import pytest
from sqlalchemy import func, select

from app.domain.clock import DAY, HOUR
from app.services.notifications import mail_addresses, personal_data, preferences, sending, subscriptions
from app.services.notifications.preferences import Channel
from app.services.rooms import room_setup
from app.services.tokens import new_token
from app.services.users import password_resets
from app.services.users.guests import create_guest
from app.storage.tables import notifications as tables
from tests.support.accounts import account
from tests.support.notifications import DELAY, equip, outbox_rows, with_address, with_push, with_webhook
from tests.support.refusals import refused
from tests.support.sites import guest, open_room, outcomes

on_sqlite = pytest.mark.parametrize("settings", ["sqlite"], indirect=True)


def token_in(mail):
    return mail.path("/confirm/").rpartition("/")[2]


async def test_notices_go_to_confirmed_addresses_only(ctx, after):
    table = await open_room(ctx)
    await mail_addresses.change(ctx, table.users[0], " Ada@Bücher.example.org ", "en")
    await room_setup.start(ctx, table.users[0], table.id)
    (mail,) = await after(DELAY)
    assert mail.recipients == ["Ada@xn--bcher-kva.example.org"]
    assert "Ada" not in mail.text + mail.html
    assert await mail_addresses.owners(ctx, mail.recipients[0]) == []
    assert token_in(mail) not in str(await outbox_rows(ctx))
    assert await outcomes(*(mail_addresses.confirm(ctx, token_in(mail)) for _ in range(3))) == ["ok"] * 3
    assert await mail_addresses.owners(ctx, "ada@bücher.example.org") == [table.users[0].id]


@on_sqlite
async def test_the_old_address_holds_until_the_new_one_is_confirmed(ctx, inbox, after):
    ada = await guest(ctx, "Ada")
    await with_address(ctx, inbox, ada)
    await mail_addresses.change(ctx, ada, "typo@example.org", "en")
    (typo,) = await after(0)
    await mail_addresses.change(ctx, ada, "never-sent@example.org", "en")
    await mail_addresses.change(ctx, ada, "new@example.org", "en")
    (mail,) = await after(0)
    assert await mail_addresses.get(ctx, ada) == ("ada@example.org", "new@example.org")
    with refused("confirmation_invalid"):
        await mail_addresses.confirm(ctx, token_in(typo))
    await mail_addresses.confirm(ctx, token_in(mail))
    assert await mail_addresses.get(ctx, ada) == ("new@example.org", None)
    await mail_addresses.change(ctx, ada, "", "en")
    with refused("confirmation_invalid"):
        await mail_addresses.confirm(ctx, token_in(mail))
    assert await mail_addresses.get(ctx, ada) == (None, None)


@on_sqlite
async def test_a_confirmation_expires(ctx, time, after):
    await mail_addresses.change(ctx, await guest(ctx), "ada@example.org", "en")
    (mail,) = await after(0)
    time.sleep(3 * DAY)
    with refused("confirmation_invalid"):
        await mail_addresses.confirm(ctx, token_in(mail))


@pytest.mark.parametrize(
    "text",
    [
        "ada",
        "ada@example.org\r\nBcc: eve@example.org",
        "ada@example.org, eve@example.org",
        "Ada <ada@example.org>",
        '"ada\r\n"@example.org',
        "=?utf-8?q?eve=0A?=@example.org",
        "ada@[192.0.2.1]",
        "ada\0@example.org",
        "\ud800@example.org",
        "a" * 300 + "@example.org",
    ],
)
def test_what_is_not_one_plain_address_is_refused(text):
    with refused("bad_address"):
        mail_addresses.clean_address(text)


@on_sqlite
async def test_without_a_mail_server_an_address_is_refused(ctx):
    with refused("mail_off"):
        await mail_addresses.change(equip(ctx, None), await guest(ctx), "ada@example.org", "en")


async def test_a_mailbox_cannot_be_flooded_by_many_guests_or_spellings(ctx, time, after):
    attempts = [mail_addresses.change(ctx, await guest(ctx), f"A.da+{n}@example.org", "en") for n in range(7)]
    assert await outcomes(*attempts) == ["ok"] * 5 + ["too_many_notices"] * 2
    assert len(await after(DAY)) == 5
    await mail_addresses.change(ctx, await guest(ctx), "ada@example.org", "en")


@on_sqlite
async def test_one_user_cannot_write_to_many_addresses(ctx, time):
    ada = await guest(ctx)
    attempts = [mail_addresses.change(ctx, ada, f"{n}@example.org", "en") for n in range(11)]
    assert await outcomes(*attempts) == ["ok"] * 10 + ["too_many_notices"]


@on_sqlite
async def test_tests_and_resets_are_limited_and_a_stale_reset_is_not_sent(ctx, inbox, after):
    ada = await account(ctx)
    await with_address(ctx, inbox, ada)
    tests = [sending.send_test(ctx, ada, Channel.MAIL) for _ in range(6)]
    assert await outcomes(*tests) == ["ok"] * 5 + ["too_many_notices"]
    assert len(inbox.take()) == 5
    for _ in range(4):
        await password_resets.send_links(ctx, "Ada")
    assert len({mail.path("/reset/") for mail in await after(0)}) == 3
    await after(HOUR)
    await password_resets.send_links(ctx, "ada@example.org")
    assert [row.state for row in await outbox_rows(ctx)].count("waiting") == 1
    assert await after(HOUR) == []


async def test_all_about_a_user_is_exported_and_erased(ctx, inbox, hook, after):
    table = await open_room(ctx)
    ada = table.users[0]
    await with_address(ctx, inbox, ada)
    await with_webhook(ctx, ada, hook.url)
    await with_push(ctx, ada, hook.url)
    await room_setup.start(ctx, ada, table.id)
    async with ctx.database.write() as connection:
        export = json.loads(json.dumps(await personal_data.export(connection, ada.id)))
        await personal_data.erase(connection, ada.id)
        for each in (tables.receivers, tables.outbox, tables.address_requests, tables.notice_preferences):
            assert await connection.scalar(select(func.count()).select_from(each)) == 0
    assert sorted(each["address"] for each in export["receivers"]) == ["ada@example.org", hook.url, hook.url]
    assert len(export["notices"]) == 4


async def test_an_account_takes_a_guests_browser_and_webhook_but_not_their_address(ctx, inbox, hook, time):
    visitor, owner = await guest(ctx, "Ada"), await guest(ctx)
    await with_address(ctx, inbox, visitor, language="de")
    await with_webhook(ctx, visitor, hook.url)
    await with_push(ctx, visitor, hook.url)
    async with ctx.database.write() as connection:
        await personal_data.merge_guest(connection, visitor.id, owner.id)
    assert sorted(each.channel for each in (await preferences.get(ctx, owner)).receivers) == ["push", "webhook"]
    assert await preferences.get(ctx, visitor) == (None, [])


async def test_a_browser_is_forgotten_with_its_session_or_when_another_user_takes_it(ctx, hook, time):
    session = new_token()
    ada, ben = await create_guest(ctx, "Ada", session, ""), await guest(ctx)

    async def browsers(user):
        return sorted(each.target.rpartition("/")[2] for each in (await preferences.get(ctx, user)).receivers)

    for name in ("laptop", "phone", "shared", "tablet"):
        await with_push(ctx, ada, f"{hook.url}/{name}", name)
    await with_push(ctx, ben, f"{hook.url}/shared")
    await subscriptions.move_to_session(ctx, ada.id, "laptop", session)
    await subscriptions.unsubscribe_browser(ctx, session)
    assert (await browsers(ada), await browsers(ben)) == (["phone", "tablet"], ["shared"])
    await subscriptions.unsubscribe_all(ctx, ada.id, but="phone")
    assert await browsers(ada) == ["phone"]


@on_sqlite
async def test_a_refused_confirmation_is_explained_and_a_removed_address_stays_removed(ctx, inbox, after):
    ada = await guest(ctx, "Ada")
    inbox.to_recipients.append("550 No such user")
    await mail_addresses.change(ctx, ada, "typo@example.org", "en")
    await after(0)
    assert str(await mail_addresses.confirmation_failure(ctx, ada)) == "The email was refused: 550 No such user"
    await after(1)
    await with_address(ctx, inbox, ada)
    assert await mail_addresses.confirmation_failure(ctx, ada) is None
    await preferences.remove_receiver(ctx, ada, Channel.MAIL, (await preferences.get(ctx, ada)).receivers[0].id)
    assert await mail_addresses.get(ctx, ada) == (None, None)
