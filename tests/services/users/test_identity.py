"""A player is one person on all their devices, and can be told from the others at a table."""

from importlib import import_module

import pytest

from app.services.admin import users as moderation
from app.services.gameplay import chat
from app.services.rooms import joining, room_setup, seat_links
from app.services.tokens import new_token
from app.services.users import accounts, alerts, guests, personal_data, profiles
from app.storage.gameplay import chat as chat_store
from tests.support.accounts import PASSWORD, account
from tests.support.refusals import refused
from tests.support.sites import guest, look, open_room, other_device, started_room

IP = "127.0.0.1"


@pytest.fixture
async def admin(ctx):
    return await account(ctx, "Root", admin=True)


async def authors(ctx, table):
    return [each.author for each in await chat.latest(ctx, None, (await look(ctx, table)).room)]


async def test_a_device_that_borrows_a_seat_says_what_it_cannot_do(ctx):
    table = await started_room(ctx)
    phone = await other_device(ctx, table, 0)
    for attempt in (
        guests.rename(ctx, phone, "Eve"),
        personal_data.delete(ctx, phone, "", IP),
        accounts.sign_up(ctx, phone, "Eve", PASSWORD, IP),
    ):
        with refused("seat_borrowed"):
            await attempt
    assert (await accounts.sign_up(ctx, phone, "Eve", PASSWORD, IP, separate=True)).user.account
    assert (await look(ctx, table)).room.seats[0].user == table.users[0]


async def test_a_forgotten_device_loses_the_seat_and_the_player_nothing(ctx):
    table = await started_room(ctx)
    phone = await other_device(ctx, table, 0)
    await chat.send(ctx, phone, table.id, "hello")
    with refused("not_borrowing"):
        await personal_data.forget_device(ctx, table.users[0])
    await personal_data.forget_device(ctx, phone)
    view = await look(ctx, table)
    assert (view.room.seat_of(phone.id), view.resigned, await authors(ctx, table)) == (None, set(), [table.users[0]])


@pytest.mark.parametrize("by_device_id", [False, True])
async def test_moderation_reaches_the_player_and_every_device(ctx, admin, by_device_id):
    table = await started_room(ctx)
    ben, phone = table.users[1], await other_device(ctx, table, 1)
    await chat.send(ctx, phone, table.id, "rude")
    target = phone.id if by_device_id else (await authors(ctx, table))[0].id

    async def both():
        return [await profiles.get(ctx, each.id) for each in (ben, phone)]

    await moderation.rename(ctx, admin, target, "Polite", "Rude name")
    assert [each.name for each in (*await both(), *await authors(ctx, table))] == ["Polite"] * 3
    await moderation.ban(ctx, admin, target, "Rude")
    assert (all(each.banned_at for each in await both()), (await look(ctx, table)).table_status.away) == (True, {1})
    await moderation.unban(ctx, admin, ben.id)
    assert not any(each.banned_at for each in await both())


async def test_deleting_a_player_erases_their_devices_but_nobody_with_other_seats(ctx):
    table, elsewhere = await started_room(ctx), await started_room(ctx)
    ada, friend = table.users[0], elsewhere.users[1]
    phone, tablet = await other_device(ctx, table, 0), await other_device(ctx, table, 0)
    await seat_links.follow(ctx, friend, table.id, await seat_links.issue(ctx, ada, table.id))
    await seat_links.follow(ctx, tablet, elsewhere.id, await seat_links.issue(ctx, friend, elsewhere.id))
    await personal_data.delete(ctx, ada, "", IP)
    assert [(await profiles.get(ctx, each.id)).deleted for each in (phone, tablet, friend)] == [True, False, False]


async def test_names_at_a_table_differ_and_stay_when_a_seat_is_left(ctx, new_ctx):
    table = await open_room(ctx, 1, seats=4)
    for user in (await guest(ctx, "ada"), await guest(ctx, "Ada")):
        await joining.join(ctx, user, table.id)
    assert (await look(ctx, table)).room.names == ("Ada", "ada 2", "Ada 3")
    await joining.leave(ctx, table.users[0], table.id)
    assert (await look(new_ctx(), table)).room.names == ("ada 2", "Ada 3")


async def test_a_guest_who_takes_an_accounts_name_in_a_game_is_numbered(ctx):
    table = await open_room(ctx, 1)
    await joining.join(ctx, await account(ctx, "Anna"), table.id)
    await room_setup.start(ctx, table.users[0], table.id)
    await guests.rename(ctx, table.users[0], "Anna")
    assert (await look(ctx, table)).room.names == ("Anna 2", "Anna")


async def test_a_name_for_one_room_goes_with_its_player_or_by_an_admin(ctx, admin):
    table = await open_room(ctx, 1, seats=3)
    ben, cy = await guest(ctx, "Ben"), await guest(ctx, "Cy")
    for user, name in ((ben, "Benedict"), (cy, "Rude")):
        await joining.join(ctx, guests.named_for_one_room(user, name), table.id)
    await room_setup.start(ctx, table.users[0], table.id)
    await personal_data.delete(ctx, ben, "", IP)
    await moderation.rename(ctx, admin, cy.id, "Cy", "Rude name")
    assert (await look(ctx, table)).room.names == ("Ada", "[deleted]", "Cy")


async def test_nobody_can_take_the_name_of_the_deleted(ctx, admin):
    ada = await guest(ctx, "Ada")
    for attempt in (
        guests.create_guest(ctx, "[deleted]", new_token(), IP),
        guests.rename(ctx, ada, "[ Deleted ]"),
        accounts.sign_up(ctx, None, "[deleted]", PASSWORD, IP),
        moderation.rename(ctx, admin, ada.id, "[deleted]", "Why not"),
    ):
        with refused("name_reserved"):
            await attempt


async def test_a_renamed_account_signs_in_by_its_old_name_until_it_has_seen_the_new(ctx, admin):
    ada = await account(ctx, "Ada")
    for name in ("Adele", "Adeline"):
        await moderation.rename(ctx, admin, ada.id, name, "Taken")
    assert (await accounts.sign_in(ctx, "ada", PASSWORD, IP)).user.name == "Adeline"
    assert [each.value for each in await alerts.unanswered(ctx, ada)] == ["Ada"]
    await alerts.dismiss(ctx, ada, alerts.AlertKind.RENAMED)
    with refused("wrong_credentials"):
        await accounts.sign_in(ctx, "Ada", PASSWORD, IP)


async def test_the_upgrade_gives_a_devices_messages_to_its_player_and_leaves_all_others(ctx):
    table, friend, spectator = await started_room(ctx), await account(ctx, "Friend"), await guest(ctx)
    ada, ben = table.users
    await seat_links.follow(ctx, friend, table.id, await seat_links.issue(ctx, ada, table.id))
    writers = (await other_device(ctx, table, 1), ada, friend, spectator)
    async with ctx.database.write() as connection:
        for writer in writers:
            await chat_store.add_message(connection, table.id, writer.id, "hello", ctx.now())
        await connection.exec_driver_sql(import_module("migrations.versions.v7_identity").REASSIGN_MESSAGES)
        stored = await chat_store.messages_between(connection, table.id, 1, 4)
    assert [each.author for each in stored] == [ben, ada, friend, spectator]
